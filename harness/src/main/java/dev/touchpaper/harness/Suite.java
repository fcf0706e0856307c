package dev.touchpaper.harness;

import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.verify.JUnitXml;
import dev.touchpaper.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Tests that run together in one child JVM.
 *
 * @param classPath absolute paths, including the framework's runner
 * @param jvmFlags what the tests need however they are launched
 * @param selectors arguments that tell the framework's runner which tests to run
 * @param links what the tests expect in their working folder, by relative path
 */
public record Suite(
    String name,
    Framework framework,
    List<Path> classPath,
    List<String> jvmFlags,
    List<String> selectors,
    Map<String, Path> links) {

  private static final String REPORT_FOLDER = "reports";

  /** A suite that needs nothing in its working folder. */
  public Suite(
      String name,
      Framework framework,
      List<Path> classPath,
      List<String> jvmFlags,
      List<String> selectors) {
    this(name, framework, classPath, jvmFlags, selectors, Map.of());
  }

  /** Returns the command that runs the suite on a JDK that its Spark supports. */
  public Command command(Launch launch) {
    List<String> arguments = new ArrayList<>(launch.wrapper());
    arguments.add(Jdks.javaFor(classPath).toString());
    arguments.addAll(launch.jvmFlags());
    arguments.addAll(jvmFlags);
    arguments.add("-cp");
    arguments.add(JavaLauncher.classPath(classPath));
    arguments.addAll(framework.mainClassAndArguments(REPORT_FOLDER));
    arguments.addAll(selectors);
    return new Command(arguments, launch.environment());
  }

  /**
   * Runs the suite in a new folder under {@code scratch}, so that no run sees another's files.
   * Failed tests and a timeout are results, not errors.
   *
   * @throws IOException if the JVM ended by itself without reporting any test
   */
  public SuiteRun run(Launch launch, Path scratch, Duration timeout)
      throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(Files.createDirectories(scratch), name + "-");
    Files.createDirectory(folder.resolve(REPORT_FOLDER));
    for (Map.Entry<String, Path> link : links.entrySet()) {
      Path location = folder.resolve(link.getKey());
      Files.createDirectories(location.getParent());
      Files.createSymbolicLink(location, link.getValue());
    }
    Execution execution = command(launch).run(folder, timeout);
    if (execution.timedOut()) {
      return new SuiteRun(execution, Collections.emptySortedMap());
    }
    SortedMap<String, Verdict> verdicts = verdictsIn(folder);
    if (verdicts.isEmpty()) {
      throw execution.failure("The suite " + name + " ran no tests");
    }
    return new SuiteRun(execution, verdicts);
  }

  static SortedMap<String, Verdict> verdictsIn(Path folder) throws IOException {
    return JUnitXml.verdicts(JUnitXml.filesUnder(folder.resolve(REPORT_FOLDER)).keySet());
  }
}
