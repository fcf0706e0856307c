package dev.touchpaper.benchmarks;

import dev.touchpaper.benchmarks.Race.Contender;
import dev.touchpaper.benchmarks.Race.Run;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.harness.SparkLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** Times the two ends of a project's day beside Maven: an edit, and a build on a new machine. */
record RunnerBenchmark(Path checkout, Path scratch, SparkLine spark, Race race) {
  private static final String SALES = "src/main/java/com/example/orders/Sales.java";
  private static final int WARMING_RUNS = 9;

  enum Case {
    EDIT,
    FRESH;

    @Override
    public String toString() {
      return Labels.of(this);
    }
  }

  void measure(Case which) throws IOException, InterruptedException {
    switch (which) {
      case EDIT -> edit();
      case FRESH -> fresh();
    }
  }

  /** From an edit of the example's code to the verdict of its test class. */
  private void edit() throws IOException, InterruptedException {
    SampleProject project = new SampleProject(checkout, scratch.resolve("edit"));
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
        List.of(
            new Contender(
                "mvn test -Dtest=SalesTest",
                project,
                () -> project.maven("test-compile"),
                afterAnEdit.apply(() -> project.maven("test", "-Dtest=SalesTest"))),
            Contender.warm("touchpaper test -t SalesTest", project, WARMING_RUNS, runner)));
  }

  /** A whole build with an empty cache, as on a new CI machine that has only Maven's downloads. */
  private void fresh() throws IOException, InterruptedException {
    SampleProject project =
        MavenSuite.of(Workload.SMALL, spark).write(checkout, scratch.resolve("fresh"));
    String[] goals = {"clean", "install", "-Dmaven.install.skip"};
    Run emptyCache = () -> project.touchpaper("cache", "clear");
    race.compare(
        "300 small tests, with an empty cache",
        List.of(
            new Contender("mvn clean install", project, emptyCache, () -> project.maven(goals)),
            new Contender(
                "touchpaper run -- mvn clean install",
                project,
                emptyCache,
                () -> project.mavenUnderTouchpaper(goals))));
  }
}
