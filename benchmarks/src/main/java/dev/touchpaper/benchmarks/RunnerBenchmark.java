package dev.touchpaper.benchmarks;

import dev.touchpaper.benchmarks.ProjectCommand.Run;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.harness.SparkLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** Times a project's day beside Maven: an edit, a build on a new machine, and run after run. */
record RunnerBenchmark(Path checkout, Path scratch, SparkLine spark, Race race) {
  private static final String SALES = "src/main/java/com/example/orders/Sales.java";
  private static final int WARMING_RUNS = 9;

  enum Case {
    EDIT,
    FRESH,
    IN_A_ROW;

    @Override
    public String toString() {
      return Labels.of(this);
    }
  }

  void measure(Case which) throws IOException, InterruptedException {
    switch (which) {
      case EDIT -> edit();
      case FRESH -> fresh();
      case IN_A_ROW -> inARow();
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
            new ProjectCommand(
                "mvn test -Dtest=SalesTest",
                project,
                () -> project.maven("test-compile"),
                afterAnEdit.apply(() -> project.maven("test", "-Dtest=SalesTest"))),
            ProjectCommand.warm("touchpaper test -t SalesTest", project, WARMING_RUNS, runner)));
  }

  /** Shows whether the choice of JIT, which goes by earlier runs, ever slows a large job. */
  private void inARow() throws IOException, InterruptedException {
    SampleProject project =
        MavenSuite.withOneLargeJob(spark).write(checkout, scratch.resolve("in-a-row"));
    project.environment().put(Option.DISABLE.environmentVariable(), Shortcut.RESULT_CACHE.id());
    project.maven("test-compile").requireSuccess("Compiling");
    race.compare(
        "Maven, with one large job",
        ProjectCommand.fiveInARow(
            project, () -> project.maven("test"), () -> project.mavenUnderTouchpaper("test")));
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
            new ProjectCommand(
                "mvn clean install", project, emptyCache, () -> project.maven(goals)),
            new ProjectCommand(
                "touchpaper run -- mvn clean install",
                project,
                emptyCache,
                () -> project.mavenUnderTouchpaper(goals))));
  }
}
