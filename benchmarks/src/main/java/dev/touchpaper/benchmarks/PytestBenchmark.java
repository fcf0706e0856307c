package dev.touchpaper.benchmarks;

import dev.touchpaper.benchmarks.ProjectCommand.Run;
import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Times the pytest plugin beside plain PySpark, pytest-spark and Sail.
 *
 * @param python of an environment that has them all, as docs/benchmarks.md says
 */
record PytestBenchmark(Path checkout, Path python, Path scratch, Artifacts artifacts, Race race) {
  /** Two of each kind. */
  private static final String A_FEW = "[1] or [2]";

  private static final String DAEMON = "--touchpaper-daemon";
  private static final String NO_DAEMON = "--touchpaper-no-daemon";

  enum Case {
    SUITE,
    PYTEST_SPARK,
    PER_TEST,
    ONE,
    KINDS,
    KINDS_LARGE,
    MANY,
    IN_A_ROW,
    EDIT;

    @Override
    public String toString() {
      return Labels.of(this);
    }
  }

  void measure(Case which) throws IOException, InterruptedException {
    SampleProject project = new SampleProject(checkout, scratch.resolve("pytest-" + which));
    if (which == Case.EDIT) {
      project.copy(checkout.resolve("examples/pyspark"), "");
      new PytestEdits(project, python).measure(race.out());
      return;
    }
    project.copy(checkout.resolve("benchmarks/pytest"), "");
    race.compare(
        "pytest, " + which,
        switch (which) {
          case SUITE -> suite(project);
          case PYTEST_SPARK -> tunings(project);
          case PER_TEST -> plainAndCold(project, "per-test", "-k", A_FEW);
          case IN_A_ROW -> inARow(project);
          case ONE -> one(project);
          case EDIT -> throw new AssertionError(which);
          case KINDS -> kinds(project, Workload.KINDS);
          case KINDS_LARGE -> kinds(project, Workload.KINDS_LARGE);
          case MANY ->
              List.of(
                  ProjectCommand.cold(
                      "Touchpaper, with an empty cache",
                      project,
                      0,
                      plugin(project, "shared", "many.py", NO_DAEMON)));
        });
  }

  private List<ProjectCommand> suite(SampleProject project) {
    List<ProjectCommand> contenders = new ArrayList<>();
    contenders.add(plain("stock", project, "shared"));
    contenders.add(
        new ProjectCommand(
            "Touchpaper, empty cache",
            project,
            () -> project.touchpaper("cache", "clear"),
            plugin(project, "shared", NO_DAEMON)));
    contenders.add(
        ProjectCommand.cold(
            "Touchpaper, every query executed",
            project,
            0,
            plugin(project, "shared", NO_DAEMON, "--touchpaper-disable=result-cache")));
    contenders.add(
        ProjectCommand.cold("Touchpaper", project, 0, plugin(project, "shared", NO_DAEMON)));
    contenders.add(
        ProjectCommand.warm("Touchpaper, warm", project, 1, plugin(project, "shared", DAEMON)));
    contenders.add(plain("Sail", project, "sail").allowedToFail());
    return contenders;
  }

  private List<ProjectCommand> tunings(SampleProject project) {
    List<ProjectCommand> contenders = new ArrayList<>(List.of(plain("stock", project, "shared")));
    contenders.add(plain("pytest-spark", project, "pytest-spark"));
    for (String mode : List.of("load", "loadscope")) {
      contenders.add(
          plain(
              "pytest-spark, `-n auto --dist " + mode + "`",
              project,
              "pytest-spark",
              "-n",
              "auto",
              "--dist",
              mode));
    }
    return contenders;
  }

  private List<ProjectCommand> inARow(SampleProject project) {
    String small = "test_relations.py::test_join";
    return ProjectCommand.fiveInARow(
        project,
        pytest(project, "shared", "touchpaper", small, "billions.py"),
        plugin(
            project,
            "shared",
            small,
            "billions.py",
            NO_DAEMON,
            "--touchpaper-disable=result-cache"));
  }

  private List<ProjectCommand> one(SampleProject project) {
    String test = "test_relations.py::test_join[1]";
    List<ProjectCommand> contenders = new ArrayList<>(plainAndCold(project, "shared", test));
    contenders.add(
        ProjectCommand.warm(
            "Touchpaper, warm", project, 3, plugin(project, "shared", test, DAEMON)));
    return contenders;
  }

  private List<ProjectCommand> kinds(SampleProject project, Workload size)
      throws IOException, InterruptedException {
    String delta =
        artifacts.classPath(Suites.KINDS_SPARK.integrations()).stream()
            .filter(jar -> String.valueOf(jar.getFileName()).startsWith("delta-"))
            .map(Path::toString)
            .collect(Collectors.joining(","));
    project.environment().put("BENCHMARK_JARS", delta);
    project.environment().put("BENCHMARK_ROWS", String.valueOf(size.rows()));
    return plainAndCold(project, "shared", "kinds.py");
  }

  private List<ProjectCommand> plainAndCold(
      SampleProject project, String session, String... arguments) {
    return List.of(plain("stock", project, session, arguments), cold(project, session, arguments));
  }

  private ProjectCommand cold(SampleProject project, String session, String... arguments) {
    String[] all = Stream.concat(Stream.of(arguments), Stream.of(NO_DAEMON)).toArray(String[]::new);
    return ProjectCommand.cold("Touchpaper", project, 1, plugin(project, session, all));
  }

  private ProjectCommand plain(
      String name, SampleProject project, String session, String... arguments) {
    return ProjectCommand.cold(name, project, 0, pytest(project, session, "touchpaper", arguments));
  }

  private Run plugin(SampleProject project, String session, String... arguments) {
    Run run = pytest(project, session, "spark", arguments);
    return () -> Touchpaper.requireClosingLine(run.run());
  }

  private Run pytest(
      SampleProject project, String session, String pluginToBlock, String... arguments) {
    List<String> line = new ArrayList<>(List.of("env"));
    line.addAll(
        List.of(
            "BENCHMARK_SESSION=" + session,
            "PYSPARK_PYTHON=" + python,
            "SPARK_LOCAL_IP=127.0.0.1"));
    line.addAll(
        List.of(
            python.toString(),
            "-m",
            "pytest",
            "-q",
            "--junitxml=TEST-all.xml",
            "-p",
            "no:" + pluginToBlock));
    line.addAll(List.of(arguments));
    return () -> project.runInside(line);
  }
}
