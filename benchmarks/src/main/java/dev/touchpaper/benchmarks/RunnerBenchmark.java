package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.verify.Verdict;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Times {@code touchpaper test} beside Maven, on real Maven projects. */
final class RunnerBenchmark {
  private static final String SUITES = "src/main/java/dev/touchpaper/benchmarks/suites";
  private static final String SALES = "src/main/java/com/example/orders/Sales.java";

  /** Untimed, before each round, since a warm worker is one that has been at work for a while. */
  private static final int WARMING_RUNS = 3;

  private static final Duration FOR_THE_JIT = Duration.ofSeconds(3);

  enum Case {
    EDIT,
    SUITE;

    @Override
    public String toString() {
      return Labels.of(this);
    }
  }

  private interface Run {
    Execution run() throws IOException, InterruptedException;
  }

  /**
   * @param prepare is not timed
   */
  private record Contender(String name, Run prepare, Run timed) {}

  private final Path checkout;
  private final Path scratch;
  private final int rounds;
  private final PrintWriter out;
  private final Consumer<String> progress;

  RunnerBenchmark(
      Path checkout, Path scratch, int rounds, PrintWriter out, Consumer<String> progress) {
    this.checkout = checkout;
    this.scratch = scratch;
    this.rounds = rounds;
    this.out = out;
    this.progress = progress;
  }

  void measure(Case which) throws IOException, InterruptedException {
    switch (which) {
      case EDIT -> edit();
      case SUITE -> suite();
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
      compare(
          "One edited class",
          project,
          List.of(
              new Contender(
                  "mvn test -Dtest=SalesTest",
                  () -> project.maven("test-compile"),
                  afterAnEdit.apply(() -> project.maven("test", "-Dtest=SalesTest"))),
              new Contender(
                  "touchpaper test -t SalesTest", () -> warm(runner, 3 * WARMING_RUNS), runner)));
    }
  }

  /** The 300 small tests, as a Maven project with the example's POM. */
  private void suite() throws IOException, InterruptedException {
    try (SampleProject project = new SampleProject(checkout, scratch.resolve("suite"))) {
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

      List<Contender> contenders = new ArrayList<>();
      contenders.add(
          new Contender(
              "mvn test", () -> project.maven("test-compile"), () -> project.maven("test")));
      for (String forks : List.of("-DforkCount=1", "-DforkCount=2")) {
        List<String> line = new ArrayList<>(List.of("run", "--"));
        line.addAll(project.mavenCommand("test", forks));
        contenders.add(
            cold(
                "touchpaper run -- mvn test " + forks,
                project,
                () -> project.touchpaper(line.toArray(new String[0]))));
      }
      contenders.add(
          cold("touchpaper test --no-daemon", project, () -> project.test("--no-daemon")));
      for (String profile : List.of("exact", "unit")) {
        Run run =
            () ->
                project.test(
                    "--profile",
                    profile,
                    "--workers",
                    String.valueOf(Runtime.getRuntime().availableProcessors()));
        contenders.add(
            new Contender(
                "touchpaper test --profile " + profile + ", warm",
                () -> warm(run, WARMING_RUNS),
                run));
      }
      compare("300 small tests", project, contenders);
    }
  }

  /** Its cache is filled by one untimed run, unless a contender with the same class path has. */
  private static Contender cold(String name, SampleProject project, Run run) {
    AtomicBoolean filled = new AtomicBoolean(name.endsWith("=2"));
    return new Contender(
        name,
        () -> {
          if (!filled.getAndSet(true)) {
            run.run();
          }
          project.stopWorkers();
          return project.touchpaper("status");
        },
        run);
  }

  private static Execution warm(Run run, int times) throws IOException, InterruptedException {
    Execution last = run.run();
    for (int i = 1; i < times; i++) {
      last = run.run();
    }
    Thread.sleep(FOR_THE_JIT.toMillis());
    return last;
  }

  private void compare(String title, SampleProject project, List<Contender> contenders)
      throws IOException, InterruptedException {
    Map<String, List<Double>> seconds = new LinkedHashMap<>();
    Map<String, Verdict> expected = null;
    for (int round = 0; round < rounds; round++) {
      for (Contender contender : contenders) {
        contender.prepare().run().requireSuccess("Preparing " + contender.name());
        project.takeVerdicts();
        Execution run = contender.timed().run();
        run.requireSuccess(contender.name());
        Map<String, Verdict> verdicts = project.takeVerdicts();
        expected = expected == null ? verdicts : expected;
        if (verdicts.isEmpty() || !verdicts.equals(expected)) {
          throw run.failure(contender.name() + " does not give Maven's verdicts");
        }
        double wall = run.usage().wall().toMillis() / 1000.0;
        progress.accept(contender.name() + ": " + wall + " s");
        seconds.computeIfAbsent(contender.name(), name -> new ArrayList<>()).add(wall);
      }
    }
    out.printf("| %s | Wall time | Against Maven |%n|---|---:|---:|%n", title);
    double maven = Series.median(seconds.values().iterator().next());
    seconds.forEach(
        (name, times) ->
            out.printf(
                Locale.ROOT,
                "| `%s` | %.2f s | %.1fx |%n",
                name,
                Series.median(times),
                maven / Series.median(times)));
    out.println();
  }
}
