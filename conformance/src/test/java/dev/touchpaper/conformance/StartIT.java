package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.*;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.conformance.probes.ContextlessProgram;
import dev.touchpaper.conformance.probes.CoreProgram;
import dev.touchpaper.conformance.probes.Isolating;
import dev.touchpaper.conformance.probes.LateSettings;
import dev.touchpaper.conformance.probes.Program;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.harness.Command;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SparkLine;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The ways that real builds start a JVM, and what goes wrong on real machines. */
class StartIT {

  private static final String NO_RESTART = "-Dtouchpaper.disable=fast-start";
  private static final String JACOCO = "org.jacoco:org.jacoco.agent:0.8.16:runtime";
  private static final SparkLine SPARK = SparkLine.NEWEST;

  @TempDir Path folder;
  private Path agent;
  private Path cache;
  private final List<Path> classPath = new ArrayList<>();

  @BeforeEach
  void setUp() throws Exception {
    agent =
        Files.copy(
            BENCH.engineJar(),
            Files.createDirectory(folder.resolve("my tools")).resolve("engine.jar"));
    cache = folder.resolve("my cache");
    classPath.add(BENCH.target().resolve("classes"));
    classPath.addAll(BENCH.artifacts().classPath(List.of(SPARK.coordinates("spark-sql"))));
  }

  private List<String> java(String... flags) {
    List<String> line =
        new ArrayList<>(
            List.of(
                JavaLauncher.executable(),
                "-javaagent:" + agent + "=verbose=true,cache=" + cache,
                "-XX:TieredStopAtLevel=1"));
    line.addAll(List.of(flags));
    return line;
  }

  private String joinedClassPath() {
    return classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }

  private List<String> program(String... flags) {
    List<String> line = java(flags);
    line.addAll(List.of("-cp", joinedClassPath(), Program.class.getName(), "a b", ""));
    return line;
  }

  private Execution run(List<String> line) throws Exception {
    Execution run =
        new Command(line, Map.of()).run(Files.createTempDirectory(folder, "run"), TIMEOUT);
    assertThat(stdout(run)).as(run.readStderr()).contains("sum: 90");
    return run;
  }

  private void awaitArchive() throws Exception {
    touchpaper(folder.resolve("wait"), "cache", "--cache", cache.toString(), "wait")
        .requireSuccess("Waiting");
  }

  /** Puts a file ahead of Spark's on the class path. */
  private void shadow(String name, UnaryOperator<String> edit) throws Exception {
    URL[] urls = new URL[classPath.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = classPath.get(i).toUri().toURL();
    }
    Path copy = folder.resolve("project").resolve(name);
    Files.createDirectories(copy.getParent());
    try (URLClassLoader loader = new URLClassLoader(urls, null)) {
      Files.writeString(
          copy,
          edit.apply(new String(loader.getResourceAsStream(name).readAllBytes(), ISO_8859_1)),
          ISO_8859_1);
    }
    classPath.add(0, folder.resolve("project"));
  }

  /** As Derby is under Surefire, where Maven's repository is a symbolic link. */
  private void addSealedLibraryBehindALink() throws IOException {
    Path real = Files.createDirectory(folder.resolve("real"));
    Files.createSymbolicLink(folder.resolve("link"), real);
    Path source =
        Files.writeString(
            real.resolve("Both.java"), "package sealed; class Early {} class Late {}");
    Checkout.tool("javac", "-d", real.toString(), source.toString());
    jar(real.resolve("sealed.jar"), "Sealed: true", "-C", real.toString(), "sealed");
    classPath.add(jar(folder.resolve("linking.jar"), "Class-Path: link/sealed.jar"));
  }

  private Path jar(Path jar, String attribute, String... contents) throws IOException {
    Path manifest = Files.writeString(folder.resolve("manifest"), attribute + "\n");
    Checkout.tool(
        "jar",
        Stream.concat(Stream.of("cfm", jar.toString(), manifest.toString()), Stream.of(contents))
            .toArray(String[]::new));
    return jar;
  }

  @Test
  void theCacheFillsAndServes() throws Exception {
    addSealedLibraryBehindALink();
    String[] flags = {
      "-XX:+UseSerialGC", "-Dprogram.exit=3", "-Dprogram.loads=sealed.Early", "-Dpassword=hunter2"
    };
    Execution first = run(program(flags));
    awaitArchive();
    assertThat(Folders.filesUnder(cache)).noneMatch(file -> holds(file, "hunter2"));
    flags[2] += ",sealed.Late";
    Execution second = run(program(flags));

    assertThat(second.exitCode()).isEqualTo(3);
    assertThat(stdout(second))
        .isEqualTo(stdout(first))
        .contains(
            "arguments: [a b, ]",
            "class path: " + joinedClassPath().hashCode(),
            "collector: Copy",
            "ui: false",
            "host: localhost",
            "partitions: 200 and 3");
    assertThat(runs(Shortcut.FAST_START, first)).isZero();
    assertThat(runs(Shortcut.FAST_START, second)).isOne();
    assertThat(runs(Shortcut.COMPILE_ONCE, second))
        .isGreaterThan(runs(Shortcut.COMPILE_ONCE, first));

    List<String> late = java("-cp", joinedClassPath(), LateSettings.class.getName());
    assertThat(stdout(new Command(late, Map.of()).run(folder.resolve("late"), TIMEOUT)))
        .as("while archived classes are preloaded")
        .contains(UntouchedJvmIT.SETTINGS_THAT_HELD);

    shadow("org/apache/spark/sql/RowFactory.class", same -> same);
    assertThat(Comparison.closingLine(run(program(flags))))
        .contains("both the project and a library have", "fast-start=0");
    classPath.remove(0);
    Path unknown =
        Files.copy(
            BENCH.artifacts().classPath(List.of(JACOCO)).get(0), folder.resolve("other.jar"));
    assertThat(Comparison.closingLine(run(program("-javaagent:" + unknown + "=includes=dev.*"))))
        .contains("an archive has not been tried beside other.jar", "fast-start=0");
    awaitArchive();
  }

  @Test
  @EnabledIf("hasSeveralCores")
  void theCollectorStaysWhereAFlagNeedsIt() throws Exception {

    assertThat(stdout(run(program(Checkout.OWN_ARCHIVE, "-Xmx2g")))).contains("collector: PS");
    for (String flag : List.of("-Xms64m", "-XX:+UseStringDeduplication")) {
      assertThat(stdout(run(program(Checkout.OWN_ARCHIVE, "-Xmx2g", flag))))
          .as(flag)
          .contains("collector: G1")
          .doesNotContain("[warning]");
    }
  }

  static boolean hasSeveralCores() {
    return Runtime.getRuntime().availableProcessors() > 1;
  }

  @Test
  void restartsBesideTheKitsCopyOfTheEngine() throws Exception {
    classPath.add(Files.copy(agent, folder.resolve("touchpaper-engine-1.jar")));

    assertThat(Comparison.closingLine(run(program(Checkout.OWN_ARCHIVE))))
        .contains("the JVM has its own")
        .doesNotContain("another agent");
  }

  @Test
  @Tag(Checkout.LONG)
  void theCacheCanBeMovedAndSurvivesDamage() throws Exception {
    String[] flags = {"-Ddev.touchpaper.briefAgent=none"};
    run(program(flags));
    awaitArchive();
    Path moved = Files.move(cache, folder.resolve("restored elsewhere"));
    cache = moved;
    assertThat(runs(Shortcut.COMPILE_ONCE, run(program(NO_RESTART)))).isPositive();
    cache = Files.move(moved, folder.resolve("my cache"));

    for (String suffix : List.of(".jsa", "")) {
      damage(suffix);
      assertThat(Comparison.closingLine(run(program(flags))))
          .contains("damaged files", "fast-start=0");
      awaitArchive();
    }
    Execution rebuilt = run(program(flags[0], "-Xlog:class+load"));
    assertThat(runs(Shortcut.FAST_START, rebuilt)).isOne();
    assertThat(stdout(rebuilt))
        .contains("scala.collection.immutable.List source: shared")
        .as("a class file from before Java 6")
        .contains("org.apache.xbean.asm9.ClassReader source: file");

    classPath.addAll(BENCH.artifacts().classPath(List.of("net.bytebuddy:byte-buddy-agent:1.17.7")));
    assertThat(Comparison.closingLine(run(program())))
        .contains("not safe beside byte-buddy-agent", "fast-start=0");
  }

  private void damage(String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(cache)) {
      for (Path path :
          files
              .filter(Files::isRegularFile)
              .filter(file -> file.toString().endsWith(suffix))
              .toList()) {
        FileTime changed = Files.getLastModifiedTime(path);
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
          file.seek(file.length() / 2);
          file.writeBytes("damage, damage");
        }
        Files.setLastModifiedTime(path, changed);
      }
    }
  }

  @Test
  void aCacheThatCannotBeWrittenIsOnlySlower() throws Exception {
    Files.createFile(cache);

    assertThat(Comparison.closingLine(run(program())))
        .contains("the engine ran", "cannot be written");
  }

  @Test
  void anUnknownSparkRunsPlain() throws Exception {
    shadow("spark-version-info.properties", text -> text.replace(SPARK.version(), "3.9.0"));

    assertThat(
            Comparison.closingLine(
                run(program("-Dspark.ui.enabled=false", "-Dspark.driver.host=localhost"))))
        .startsWith("Touchpaper: running plain Spark, because this is Spark 3.9.0");
  }

  @Test
  @Tag(Checkout.LONG)
  void aSparkInASealedJarRunsPlain() throws Exception {
    Path core =
        classPath.stream()
            .filter(jar -> jar.toString().contains("spark-core"))
            .findFirst()
            .orElseThrow();
    Path sealed = Files.copy(core, folder.resolve("sealed.jar"));
    try (FileSystem entries = FileSystems.newFileSystem(sealed)) {
      Files.writeString(
          entries.getPath(JarFile.MANIFEST_NAME),
          "Manifest-Version: 1.0\n\nName: org/apache/spark/scheduler/\nSealed: true\n");
    }
    classPath.set(classPath.indexOf(core), sealed);

    assertThat(
            Comparison.closingLine(
                run(program("-Dspark.ui.enabled=false", "-Dspark.driver.host=localhost"))))
        .contains("running plain Spark, because sealed.jar is sealed");
  }

  @Test
  void aShortcutStandsAsideWhereSparkIsNotAsItExpects() throws Exception {
    shadow(
        "org/apache/spark/unsafe/map/BytesToBytesMap.class",
        code -> code.replace("acquireNewPage", "acquireOldPage"));

    Execution run = run(program("-Xshare:off"));

    assertThat(Comparison.closingLine(run))
        .contains("memory-pages stood aside: BytesToBytesMap.acquireNewPage is not as expected");
    assertThat(runs(Shortcut.TASK_COPY, run)).isPositive();
  }

  @Test
  void sparkCoreIsEnough() throws Exception {
    classPath.removeIf(jar -> jar.getFileName().toString().matches("spark-(sql|catalyst).*"));

    Execution run = run(java(NO_RESTART, "-cp", joinedClassPath(), CoreProgram.class.getName()));

    assertThat(runs(Shortcut.TASK_COPY, run)).isPositive();
    assertThat(Comparison.closingLine(run)).doesNotContain("report", "vary", "cache stood aside");
  }

  @Test
  void codeThatIsGeneratedWithNoContextIsKeptToo() throws Exception {
    Command program =
        new Command(
            java(NO_RESTART, "-cp", joinedClassPath(), ContextlessProgram.class.getName()),
            Map.of());

    assertThat(stdout(program.run(folder.resolve("first"), TIMEOUT)))
        .contains("id: 7, recalled: 0");
    assertThat(stdout(program.run(folder.resolve("second"), TIMEOUT)))
        .contains("id: 7, recalled: 1");
  }

  @Test
  void aMasterThatIsNotLocalGetsNoShortcuts() throws Exception {
    Execution run =
        new Command(
                program(
                    NO_RESTART,
                    "-Dspark.master=nowhere",
                    "-Dspark.ui.enabled=false",
                    "-Dspark.driver.host=localhost"),
                Map.of())
            .run(folder.resolve("run"), TIMEOUT);

    assertThat(Comparison.closingLine(run)).contains("ran plain Spark", "the master was not local");
  }

  @Test
  @Tag(Checkout.LONG)
  void theUsersSettingsBeatTheProfilesAndCanAskForTheUi() throws Exception {
    Command command =
        new Command(
            program(NO_RESTART, "-Dtouchpaper.profile=unit", "-Dspark.ui.enabled=true"),
            Map.of("SPARK_LOCAL_IP", "127.0.0.1"));

    assertThat(stdout(command.run(folder.resolve("run"), TIMEOUT)))
        .contains("partitions: 1 and 3", "ui: true", "sum: 90");
  }

  @Test
  void sparkNeedNotBeOnTheSystemClassPath() throws Exception {
    List<String> line = java("-cp", classPath.get(0).toString(), Isolating.class.getName());
    classPath.forEach(entry -> line.add(entry.toString()));

    Execution run = run(line);

    assertThat(runs(Shortcut.TASK_COPY, run)).isPositive();
    assertThat(Comparison.closingLine(run)).contains("Spark is not on the system class path");
  }

  @Test
  void worksBesideJacocoMockitoAndADebugger() throws Exception {
    List<Path> tools =
        BENCH.artifacts().classPath(List.of(JACOCO, "org.mockito:mockito-core:5.25.0"));
    Path coverage = folder.resolve("jacoco.exec");
    classPath.addAll(tools.subList(1, tools.size()));

    Execution run =
        run(
            program(
                "-javaagent:"
                    + tools.get(0)
                    + "=includes=dev.*:org.apache.spark.scheduler.*,destfile="
                    + coverage,
                "-javaagent:" + tools.get(1),
                "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0"));

    assertThat(Comparison.closingLine(run))
        .contains("fast-start stood aside: the JVM has -agentlib");
    assertThat(runs(Shortcut.TASK_COPY, run)).isPositive();
    assertThat(Files.readString(coverage, ISO_8859_1)).contains("probes/Program");
  }

  @Test
  @Timeout(value = 400, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @Tag(Checkout.LONG)
  void workersInOneDirectoryGetPrivateWarehousesAndMetastores() throws Exception {
    classPath.addAll(BENCH.artifacts().classPath(List.of(SPARK.coordinates("spark-hive"))));
    Path project = Files.createDirectory(folder.resolve("project"));
    List<String> line =
        java(NO_RESTART, "-Dprogram.saves=true", "-Dspark.sql.catalogImplementation=hive");
    line.addAll(List.of("-jar", AgentJvm.booterJar(folder, Program.class, classPath).toString()));
    ProcessBuilder worker =
        new ProcessBuilder(line)
            .directory(project.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);

    List<Process> workers = List.of(worker.start(), worker.start());
    for (Process each : workers) {
      assertThat(each.inputReader().readLine()).startsWith("arguments");
    }
    for (Process each : workers) {
      each.getOutputStream().close();
    }

    for (Process each : workers) {
      assertThat(each.inputReader().lines()).contains("sum: 90");
      assertThat(each.waitFor()).isZero();
    }
    assertThat(project).isEmptyDirectory();
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aFirstRunHoldsUpCacheWaitUntilItIsKilled() throws Exception {
    Process first =
        new ProcessBuilder(program("-Dprogram.hangs=true", "-Djava.io.tmpdir=" + folder)).start();
    assertThat(first.inputReader().readLine()).startsWith("arguments");

    Process wait =
        new ProcessBuilder(
                BENCH.launcher().toString(), "cache", "--cache", cache.toString(), "wait")
            .start();
    assertThat(wait.waitFor(2, TimeUnit.SECONDS)).as("the wait is over").isFalse();

    first.toHandle().destroyForcibly();

    assertThat(wait.waitFor()).isZero();
  }
}
