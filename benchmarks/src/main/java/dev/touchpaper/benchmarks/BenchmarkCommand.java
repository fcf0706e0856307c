package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.LocalRepository;
import dev.touchpaper.harness.SparkLine;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command behind {@code benchmarks/run}. */
@CommandLine.Command(
    name = "benchmarks/run",
    description =
        "Times test suites under Touchpaper and under plain Spark. Prints Markdown tables on standard output and progress on standard error.",
    sortOptions = false,
    showDefaultValues = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class BenchmarkCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--suites",
      split = ",",
      arity = "1..*",
      paramLabel = "SUITE",
      description = "The suites to time.")
  Set<Workload> workloads = EnumSet.allOf(Workload.class);

  @Option(
      names = "--setups",
      split = ",",
      arity = "1..*",
      paramLabel = "SETUP",
      description = "The set-ups to compare. Each may be followed by JVM flags, after spaces.")
  List<Entrant> entrants = Stream.of(Setup.values()).map(Entrant::of).toList();

  @Option(
      names = "--routes",
      split = ",",
      paramLabel = "ROUTE",
      description = "Time the suites as Maven projects, in these ways: ${COMPLETION-CANDIDATES}.")
  List<Route> routes = List.of();

  @Option(
      names = "--runner",
      split = ",",
      paramLabel = "CASE",
      description = "Time these beside Maven, in place of the suites: ${COMPLETION-CANDIDATES}.")
  List<RunnerBenchmark.Case> runnerCases = List.of();

  @Option(
      names = "--pytest",
      split = ",",
      paramLabel = "CASE",
      description = "Time the pytest plugin, in place of the suites: ${COMPLETION-CANDIDATES}.")
  List<PytestBenchmark.Case> pytestCases = List.of();

  @Option(names = "--python", paramLabel = "FILE", description = "The Python for --pytest.")
  Path python = Path.of(".venv/bin/python");

  @Option(
      names = "--project",
      paramLabel = "DIR",
      description = "Time this project, in place of the suites, by the command that follows --.")
  @Nullable Path project;

  @Option(
      names = "--history",
      paramLabel = "N",
      description = "Time the last N commits of --project, each on the cache that its parent left.")
  int history;

  @Option(
      names = "--build",
      paramLabel = "LINE",
      description = "A line of sh that builds each commit of --history, and is not timed.")
  String build = ":";

  @Option(
      names = "--changed",
      description = "Replay --history in clean clones, skipping unaffected tests.")
  boolean changed;

  @Parameters(paramLabel = "COMMAND", description = "The test command of --project.")
  List<String> command = new ArrayList<>();

  @Option(names = "--rounds", paramLabel = "N", description = "Runs to take the median of.")
  int rounds = 3;

  @Option(
      names = "--spark",
      paramLabel = "LINE",
      description = "One of ${COMPLETION-CANDIDATES}. The published suites bring their own Spark.")
  SparkLine spark = SparkLine.NEWEST;

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "When to give up on one run.")
  int timeoutSeconds = 900;

  @Option(names = "--checkout", hidden = true, required = true)
  Path checkout;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    // A terminal's Ctrl-C reaches the suite's JVM by itself, but a signal sent only to us does not.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new BenchmarkCommand())
        .registerConverter(
            RunnerBenchmark.Case.class, label -> Labels.parse(RunnerBenchmark.Case.class, label))
        .registerConverter(
            PytestBenchmark.Case.class, label -> Labels.parse(PytestBenchmark.Case.class, label))
        .registerConverter(Workload.class, label -> Labels.parse(Workload.class, label))
        .registerConverter(Route.class, label -> Labels.parse(Route.class, label))
        .registerConverter(Entrant.class, Entrant::parse)
        .registerConverter(SparkLine.class, label -> Labels.parse(SparkLine.class, label));
  }

  @Override
  public Integer call() throws InterruptedException {
    if (rounds < 1 || timeoutSeconds < 1) {
      throw new ParameterException(spec.commandLine(), "--rounds and --timeout must be at least 1");
    }
    if ((project == null) != command.isEmpty()) {
      throw new ParameterException(spec.commandLine(), "--project DIR and -- COMMAND go together");
    }
    if (history != 0 && (project == null || history < 0 || rounds != 1)) {
      // A second round would meet the cache that the commit itself has left.
      throw new ParameterException(
          spec.commandLine(), "--history takes a positive number, --project and --rounds 1");
    }
    try {
      printReports(spec.commandLine().getOut(), spec.commandLine().getErr());
      return CommandLine.ExitCode.OK;
    } catch (IOException e) {
      spec.commandLine().getErr().println("The benchmark failed: " + e);
      return CommandLine.ExitCode.SOFTWARE;
    }
  }

  private void printReports(PrintWriter out, PrintWriter err)
      throws IOException, InterruptedException {
    Path target = checkout.resolve("benchmarks/target");
    Path scratch = Files.createTempDirectory(target, "runs-");
    // A copy, so that a build during a long benchmark cannot change the jar under a running JVM.
    Path ownTests =
        Files.copy(target.resolve("touchpaper-benchmarks.jar"), scratch.resolve("suites.jar"));
    Artifacts artifacts = new Artifacts(target.resolve("artifacts"));
    Suites suites = new Suites(artifacts, ownTests, copyKit(target, scratch), spark);
    err.println("The output of each run is kept in " + scratch);
    out.printf(
        "Medians of %d interleaved round(s); JDK %s, %s, %d cores.%n%n",
        rounds,
        Runtime.version(),
        System.getProperty("os.name"),
        Runtime.getRuntime().availableProcessors());
    Race race = new Race(rounds, out, err::println);
    if (project != null) {
      ProjectBenchmark theirs = new ProjectBenchmark(checkout, scratch, race);
      if (history > 0) {
        theirs.replay(project.toRealPath(), command, history, build, changed);
      } else {
        theirs.measure(project.toRealPath(), command);
      }
      return;
    }
    for (RunnerBenchmark.Case each : runnerCases) {
      new RunnerBenchmark(checkout, scratch, spark, race).measure(each);
    }
    for (PytestBenchmark.Case each : pytestCases) {
      new PytestBenchmark(checkout, python.toAbsolutePath(), scratch, artifacts, race)
          .measure(each);
    }
    if (!runnerCases.isEmpty() || !pytestCases.isEmpty()) {
      return;
    }
    if (!routes.isEmpty()) {
      String repository =
          LocalRepository.create(scratch.resolve("repository"), checkout, artifacts);
      for (Workload workload : workloads) {
        new RouteBenchmark(checkout, scratch, repository, race).measure(workload, spark, routes);
      }
      return;
    }
    Duration timeout = Duration.ofSeconds(timeoutSeconds);
    for (Workload workload : workloads) {
      new SuiteBenchmark(checkout.resolve("bin/touchpaper"), scratch, timeout, race)
          .measure(suites.of(workload), entrants);
    }
  }

  private static List<Path> copyKit(Path target, Path scratch) throws IOException {
    List<Path> copies = new ArrayList<>();
    try (Stream<Path> jars = Files.list(target.resolve("kit"))) {
      for (Path jar : jars.sorted().toList()) {
        copies.add(Files.copy(jar, scratch.resolve(jar.getFileName())));
      }
    }
    return copies;
  }
}
