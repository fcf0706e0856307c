package dev.touchpaper.benchmarks;

import dev.touchpaper.benchmarks.Race.Contender;
import dev.touchpaper.benchmarks.Race.Run;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** Times {@code touchpaper test} beside Maven, on real Maven projects. */
record RunnerBenchmark(Path checkout, Path scratch, Race race) {
  private static final String SUITES = "src/main/java/dev/touchpaper/benchmarks/suites";
  private static final String SALES = "src/main/java/com/example/orders/Sales.java";

  private static final int WARMING_RUNS = 3;

  enum Case {
    EDIT,
    SUITE,
    FRESH;

    @Override
    public String toString() {
      return Labels.of(this);
    }
  }

  void measure(Case which) throws IOException, InterruptedException {
    switch (which) {
      case EDIT -> edit();
      case SUITE -> suite();
      case FRESH -> fresh();
    }
  }

  /** From an edit of the example's code to the verdict of its test class. */
  private void edit() throws IOException, InterruptedException {
    try (SampleProject project = new SampleProject(checkout, scratch.resolve("edit"))) {
      project.copy(checkout.resolve("examples/orders"), "");
      String original = project.read(SALES);
      AtomicInteger edits = new AtomicInteger();
      UnaryOperator<Run> afterAnEdit =
          run ->
              () -> {
                String limit = "-" + edits.incrementAndGet();
                project.write(
                    SALES, original.replace("email == null ? -1", "email == null ? " + limit));
                return run.run();
              };
      Run runner = afterAnEdit.apply(() -> project.test("--test", "SalesTest"));
      race.compare(
          "One edited class",
          project,
          List.of(
              new Contender(
                  "mvn test -Dtest=SalesTest",
                  () -> project.maven("test-compile"),
                  afterAnEdit.apply(() -> project.maven("test", "-Dtest=SalesTest"))),
              Contender.warm("touchpaper test -t SalesTest", 3 * WARMING_RUNS, runner)));
    }
  }

  /** The 300 small tests, as a Maven project with the example's POM. */
  private SampleProject smallSuite(String name) throws IOException {
    SampleProject project = new SampleProject(checkout, scratch.resolve(name));
    Path benchmarks = checkout.resolve("benchmarks");
    project.copy(checkout.resolve("examples/orders/pom.xml"), "pom.xml");
    project.edit(
        "pom.xml",
        "</dependencies>",
        "<dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId>"
            + "<version>1.0.0</version></dependency></dependencies>");
    project.edit(
        "pom.xml", "<argLine>", "<includes><include>**/*Suite</include></includes><argLine>");
    project.copy(
        benchmarks.resolve(SUITES + "/small"),
        "src/test/java/dev/touchpaper/benchmarks/suites/small");
    project.copy(
        benchmarks.resolve(SUITES + "/SparkSuite.java"),
        "src/test/java/dev/touchpaper/benchmarks/suites/SparkSuite.java");
    project.copy(benchmarks.resolve("src/main/resources"), "src/test/resources");

    return project;
  }

  /** A whole build with an empty cache, as on a new CI machine that has only Maven's downloads. */
  private void fresh() throws IOException, InterruptedException {
    try (SampleProject project = smallSuite("fresh")) {
      String[] goals = {"clean", "install", "-Dmaven.install.skip"};
      Run emptyCache =
          () -> {
            project.stopWorkers();
            return project.touchpaper("cache", "clear");
          };
      race.compare(
          "300 small tests, with an empty cache",
          project,
          List.of(
              new Contender("mvn clean install", emptyCache, () -> project.maven(goals)),
              new Contender(
                  "touchpaper run -- mvn clean install",
                  emptyCache,
                  underTouchpaper(project, goals))));
    }
  }

  private static Run underTouchpaper(SampleProject project, String... mavenArguments) {
    List<String> line = new ArrayList<>(List.of("run", "--"));
    line.addAll(project.mavenCommand(mavenArguments));
    return () -> project.touchpaper(line.toArray(new String[0]));
  }

  private void suite() throws IOException, InterruptedException {
    try (SampleProject project = smallSuite("suite")) {
      List<Contender> contenders = new ArrayList<>();
      contenders.add(
          new Contender(
              "mvn test", () -> project.maven("test-compile"), () -> project.maven("test")));
      for (String forks : List.of("-DforkCount=1", "-DforkCount=2")) {
        contenders.add(
            Contender.cold(
                "touchpaper run -- mvn test " + forks,
                project,
                forks.endsWith("=1") ? 1 : 0,
                underTouchpaper(project, "test", forks)));
      }
      contenders.add(
          Contender.cold(
              "touchpaper test --no-daemon", project, 1, () -> project.test("--no-daemon")));
      for (String profile : List.of("exact", "unit")) {
        contenders.add(
            Contender.warm(
                "touchpaper test --profile " + profile + ", warm",
                WARMING_RUNS,
                () -> project.test("--profile", profile)));
      }
      race.compare("300 small tests", project, contenders);
    }
  }
}
