package dev.touchpaper.benchmarks;

import dev.touchpaper.benchmarks.Race.Contender;
import dev.touchpaper.benchmarks.Race.Run;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Times the pytest plugin beside plain PySpark, pytest-spark and Sail.
 *
 * @param python of an environment that has them all, as docs/benchmarks.md says
 */
record PytestBenchmark(Path checkout, Path python, Path scratch, Race race) {
  /** Two of each kind. */
  private static final String A_FEW = "[1] or [2]";

  enum Case {
    SUITE,
    PER_TEST,
    ONE;

    @Override
    public String toString() {
      return Labels.of(this);
    }
  }

  void measure(Case which) throws IOException, InterruptedException {
    try (SampleProject project = new SampleProject(checkout, scratch.resolve("pytest-" + which))) {
      project.copy(checkout.resolve("benchmarks/pytest"), "");
      switch (which) {
        case SUITE -> race.compare("300 PySpark tests", project, suite(project));
        case PER_TEST -> race.compare("24 tests, a session for each", project, perTest(project));
        case ONE -> race.compare("One test", project, one(project));
      }
    }
  }

  private List<Contender> suite(SampleProject project) {
    List<Contender> contenders = new ArrayList<>();
    contenders.add(plain("stock", project, "shared"));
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
    contenders.add(
        Contender.cold(
            "Touchpaper", project, 1, plugin(project, "shared", "--touchpaper-no-daemon")));
    contenders.add(
        Contender.warm("Touchpaper, warm", 1, plugin(project, "shared", "--touchpaper-daemon")));
    Contender sail = plain("Sail", project, "sail");
    contenders.add(new Contender(sail.name(), sail.prepare(), sail.timed(), /* mayDiffer= */ true));
    return contenders;
  }

  private List<Contender> perTest(SampleProject project) {
    return List.of(
        plain("stock", project, "per-test", "-k", A_FEW),
        Contender.cold(
            "Touchpaper",
            project,
            1,
            plugin(project, "per-test", "-k", A_FEW, "--touchpaper-no-daemon")));
  }

  private List<Contender> one(SampleProject project) {
    String test = "test_relations.py::test_join[1]";
    return List.of(
        plain("stock", project, "shared", test),
        Contender.cold(
            "Touchpaper", project, 1, plugin(project, "shared", test, "--touchpaper-no-daemon")),
        Contender.warm(
            "Touchpaper, warm", 3, plugin(project, "shared", test, "--touchpaper-daemon")));
  }

  private Contender plain(String name, SampleProject project, String session, String... arguments) {
    return Contender.cold(name, project, 0, pytest(project, session, "touchpaper", arguments));
  }

  private Run plugin(SampleProject project, String session, String... arguments) {
    return pytest(project, session, "spark", arguments);
  }

  private Run pytest(
      SampleProject project, String session, String pluginToBlock, String... arguments) {
    List<String> line =
        new ArrayList<>(
            List.of("sh", "-c", "cd \"$0\" && exec env \"$@\"", project.folder().toString()));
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
    return () -> project.run(line);
  }
}
