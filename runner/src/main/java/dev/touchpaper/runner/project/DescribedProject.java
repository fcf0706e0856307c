package dev.touchpaper.runner.project;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.files.Stamps;
import dev.touchpaper.core.launch.TestJvm;
import dev.touchpaper.core.launch.TestJvm.Field;
import dev.touchpaper.core.settings.Secrets;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A project whose own build compiles it, and has Touchpaper's plugin describe its tests.
 *
 * @param command starts the build, and takes a task's name
 * @param isWholeRun false if the run is of some tests only, which the build could not be told
 */
public record DescribedProject(Path directory, List<String> command, boolean isWholeRun)
    implements Project {
  private static final int LINES_OF_LOG = 30;
  private static final Pattern NOT_EDITED =
      Pattern.compile("\\..*|build|target|spark-warehouse|metastore_db|artifacts");

  /** Gradle's or sbt's, if the folder has such a build. Its own wrapper comes first. */
  public static Optional<List<String>> commandIn(Path folder) {
    if (Stream.of("settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts")
        .anyMatch(name -> Files.exists(folder.resolve(name)))) {
      return Optional.of(List.of(program(folder, "gradlew", "gradle"), "--console=plain"));
    }
    return Files.exists(folder.resolve("build.sbt"))
        ? Optional.of(List.of(program(folder, "sbt", "sbt"), "-batch", "-no-colors"))
        : Optional.empty();
  }

  private static String program(Path folder, String wrapper, String installed) {
    String suffix = File.separatorChar == '\\' ? ".bat" : "";
    Path own = folder.resolve(wrapper + suffix);
    return Files.isRegularFile(own) && Files.isExecutable(own)
        ? own.toString()
        : installed + suffix;
  }

  private List<String> task(String name) {
    return Stream.concat(command.stream(), Stream.of(name)).toList();
  }

  @Override
  public List<TestModule> build() throws IOException, InterruptedException, NeedsOwnBuild {
    Process build =
        new ProcessBuilder(task(TestJvm.TASK))
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();
    build.getOutputStream().close();
    List<TestJvm> jvms = new ArrayList<>();
    List<String> log = new ArrayList<>();
    build
        .inputReader()
        .lines()
        .forEach(line -> TestJvm.parse(line).ifPresentOrElse(jvms::add, () -> log.add(line)));
    if (build.waitFor() != 0) {
      throw new IOException(
          "the build failed, or lacks Touchpaper's plugin:\n"
              + Secrets.hideIn(
                  String.join(
                      "\n", log.subList(Math.max(0, log.size() - LINES_OF_LOG), log.size()))));
    }
    List<TestModule> modules = new ArrayList<>();
    Set<List<String>> folders = new HashSet<>();
    for (TestJvm jvm : jvms) {
      List<String> obstacles = new ArrayList<>(jvm.get(Field.OBSTACLES));
      if (!jvm.get(Field.CLASSES).isEmpty() && !folders.add(jvm.get(Field.PROJECT_FOLDER))) {
        obstacles.add("several projects have one folder");
      }
      if (!obstacles.isEmpty() && !isWholeRun) {
        throw new IOException(
            "only the build can run these tests, so pick them there: " + obstacles.get(0));
      } else if (!obstacles.isEmpty()) {
        throw new NeedsOwnBuild(
            "Running the tests with the build, because " + obstacles.get(0), task("test"));
      } else if (!jvm.get(Field.CLASSES).isEmpty()) {
        modules.add(moduleOf(jvm));
      }
    }
    return modules;
  }

  private TestModule moduleOf(TestJvm jvm) throws IOException {
    Map<String, String> variables = new TreeMap<>();
    for (String variable : jvm.get(Field.VARIABLES)) {
      String[] nameAndValue = variable.split("=", 2);
      variables.put(nameAndValue[0], nameAndValue[1]);
    }
    String classFiles =
        jvm.get(Field.CLASSES).stream()
            .map(name -> Pattern.quote(name.replace('.', '/')))
            .collect(joining("|"));
    return new TestModule(
        Folders.resourceName(directory, paths(jvm, Field.PROJECT_FOLDER).get(0)),
        paths(jvm, Field.WORKING_FOLDER).get(0),
        paths(jvm, Field.JAVA_HOME).get(0),
        OwnPlatform.addedTo(
            paths(jvm, Field.CLASS_PATH), jvm.is(Field.FRAMEWORK, TestJvm.Framework.JUNIT_4)),
        paths(jvm, Field.TEST_FOLDERS),
        List.of("%regex[(" + classFiles + ").class]"),
        List.of(),
        jvm.get(Field.TAGS),
        jvm.get(Field.EXCLUDED_TAGS),
        jvm.get(Field.FLAGS),
        Map.of(),
        variables,
        jvm.is(Field.FRAMEWORK, TestJvm.Framework.SCALATEST)
            ? TestModule.SCALATEST_ALONE
            : Map.of(),
        !jvm.is(Field.JVM_FOR_EACH_CLASS, true),
        Rules.ignoringFailures(jvm.is(Field.IGNORES_FAILURES, true)),
        paths(jvm, Field.REPORTS).get(0));
  }

  private static List<Path> paths(TestJvm jvm, Field field) {
    return jvm.get(field).stream().map(Path::of).toList();
  }

  @Override
  public Map<String, String> sources() throws IOException {
    return Stamps.under(
        List.of(directory),
        "",
        folder ->
            !NOT_EDITED.matcher(String.valueOf(folder.getFileName())).matches()
                || Folders.resourceName(directory, folder).matches("(.*/)?src/.*"));
  }
}
