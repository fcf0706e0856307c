package dev.touchpaper.cli;

import static dev.touchpaper.core.settings.Option.CHANGED;
import static java.util.Objects.requireNonNull;

import dev.touchpaper.build.maven.MavenProject;
import dev.touchpaper.core.jvm.ChildProcess;
import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.core.settings.ContinuousIntegration;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Variation;
import dev.touchpaper.core.status.StatusFile;
import dev.touchpaper.daemon.pool.WorkerPool;
import dev.touchpaper.runner.Request;
import dev.touchpaper.runner.Runner;
import dev.touchpaper.runner.plan.Grain;
import dev.touchpaper.runner.plan.Shard;
import dev.touchpaper.runner.project.ClassPathProject;
import dev.touchpaper.runner.project.DescribedProject;
import dev.touchpaper.runner.project.Project;
import dev.touchpaper.runner.report.Terminal;
import dev.touchpaper.runner.state.ProjectState;
import dev.touchpaper.verify.Shake;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "test",
    description = "Builds a project and runs its tests on parallel, warm workers.",
    sortOptions = false,
    modelTransformer = EngineFlags.class)
final class TestCommand implements Callable<Integer> {
  private static final String SHAKE = "--shake";

  @Spec CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "DIR", arity = "0..1", description = "By default, the current folder.")
  Path directory = Path.of("");

  @Option(
      names = {"-t", "--test"},
      paramLabel = "PATTERN",
      description = "Tests by name, as for -Dtest: OrdersTest, '*Job*', 'OrdersTest#totals*'.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--tag",
      paramLabel = "TAG",
      description = "Only tests with this tag, or tag expression.")
  List<String> tags = new ArrayList<>();

  @Option(names = "--exclude-tag", paramLabel = "TAG", description = "No tests with this one.")
  List<String> excludedTags = new ArrayList<>();

  @Option(names = "--tier", paramLabel = "unit|e2e", description = "Only the tests of this tier.")
  Optional<Request.Tier> tier = Optional.empty();

  @Option(names = "--watch", description = "Run with --changed after every change.")
  boolean watch;

  @Option(names = SHAKE, description = "Rerun the tests as touchpaper shake does.")
  boolean shake;

  @Option(names = "--fail-fast", description = "Start no class after a failure.")
  boolean failFast;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "How many at once. By default, as many as pay.")
  Optional<Integer> workers = Optional.empty();

  @Option(
      names = "--by",
      paramLabel = "class|file|test",
      description = "What a worker is handed at a time. By default, a class.")
  Grain grain = Grain.CLASS;

  @Option(
      names = "--shard",
      paramLabel = "I/N[@DIGEST]",
      description = "Only this machine's share of the classes.")
  String shard = "1/1";

  @Option(
      names = "--timings",
      paramLabel = "FILE",
      description = "Balance the shards by these times, if --shard has their digest.")
  Optional<Path> timings = Optional.empty();

  @Option(names = "--save-timings", paramLabel = "FILE", description = "Write this run's times.")
  Optional<Path> saveTimings = Optional.empty();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long one test may take. By default, 1800.")
  int timeout = 1800;

  @Option(names = "--daemon", description = "Keep workers warm, even on CI.")
  boolean daemon;

  @Option(names = "--no-daemon", description = "Use new JVMs, and keep none.")
  boolean noDaemon;

  @Option(
      names = "--idle",
      paramLabel = "SECONDS",
      description = "How long a warm worker waits for a run. By default, 1800.")
  int idle = 1800;

  @Option(
      names = "--reports",
      paramLabel = "DIR",
      description = "Where JUnit XML goes. By default, where Surefire puts it.")
  Optional<Path> reports = Optional.empty();

  @Option(
      names = "--maven",
      paramLabel = "ARG",
      description = "An argument for Maven, as in --maven=-Pspark4.")
  List<String> mavenArguments = new ArrayList<>();

  @Option(
      names = "--class-path",
      paramLabel = "PATH",
      description = "The tests' class path, for a project that Maven does not build.")
  String classPath = "";

  @Option(
      names = "--jvm",
      paramLabel = "FLAG",
      description = "With --class-path, a JVM flag, as in --jvm=-Xmx4g.")
  List<String> jvmFlags = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Settings given = EngineFlags.parse(spec);
    Settings settings = watch ? given.with(Map.of(CHANGED, "true")) : given;
    Request request = request(settings);
    if (shake) {
      return shake(settings);
    }
    if (classPath.isEmpty()
        && !hasPom()
        && DescribedProject.commandIn(request.directory()).isEmpty()) {
      return pytest(request);
    }
    Runner runner =
        new Runner(
            request,
            (state, pool, notes) -> project(request, state, pool, notes),
            new Terminal(System.out, Ansi.AUTO.enabled() && !ContinuousIntegration.isDetected()),
            new Reporting(settings, System.out));
    if (watch) {
      runner.watch();
    }
    return runner.run() ? 0 : 1;
  }

  private boolean hasPom() {
    return Files.isRegularFile(directory.resolve("pom.xml"));
  }

  private Project project(
      Request request, ProjectState state, WorkerPool pool, Consumer<String> notes) {
    Path folder = request.directory();
    if (!classPath.isEmpty()) {
      return new ClassPathProject(folder, classPathEntries(), jvmFlags);
    } else if (hasPom()) {
      return new MavenProject(mavenArguments, request, state, pool, notes);
    }
    boolean isWhole =
        !request.filter().picksTests() && request.filter().shard().equals(Shard.WHOLE);
    return new DescribedProject(folder, DescribedProject.commandIn(folder).orElseThrow(), isWhole);
  }

  private int pytest(Request request) throws IOException {
    require(
        PytestCommand.suits(request.directory()),
        "there is no pom.xml in "
            + request.directory()
            + ", nor a Gradle, sbt or Python project; for another build, give --class-path");
    List<String> line = PytestCommand.of(request, watch);
    if (!request.filter().shard().equals(Shard.WHOLE)) {
      line.add("--touchpaper-shard=" + shard);
    }
    ProcessBuilder pytest = new ProcessBuilder(line).directory(request.directory().toFile());
    pytest.environment().putAll(request.settings().environment());
    return ChildProcess.run(pytest);
  }

  /** Runs this same command again and again, and keeps no worker, as each has its own variation. */
  private int shake(Settings settings) throws IOException {
    require(
        !settings.isOn(CHANGED) && !daemon && !failFast,
        SHAKE
            + " runs every test each time, on new JVMs: leave out --changed, --watch, --daemon and --fail-fast");
    List<String> command =
        new ArrayList<>(
            List.of(
                JavaLauncher.executable(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(requireNonNull(spec.commandLine().getParseResult()).originalArgs());
    command.remove(SHAKE);
    if (!noDaemon) {
      command.add("--no-daemon");
    }
    Path results = reports.isPresent() ? Files.createDirectories(reports.get()) : directory;
    return Shake.run(settings, command, results, Variation.DEFAULT_SEED);
  }

  private Request request(Settings settings) throws IOException {
    require(Files.isDirectory(directory), directory + " is not a folder");
    require(
        workers.orElse(1) > 0 && timeout > 0 && idle > 0,
        "--workers, --timeout and --idle must be above 0");
    require(!(daemon && noDaemon), "--daemon and --no-daemon contradict each other");
    require(
        jvmFlags.isEmpty() || !classPath.isEmpty(),
        "--jvm needs --class-path; Maven projects have argLine");
    require(
        mavenArguments.isEmpty() || (classPath.isEmpty() && hasPom()),
        "--maven needs a pom.xml, and no --class-path");
    return new Request(
        settings,
        directory.toRealPath(),
        new Request.Filter(
            String.join(",", names),
            tags,
            excludedTags,
            tier,
            Shard.parse(shard),
            timings,
            settings.isOn(CHANGED)),
        grain,
        // Only the engine keeps parallel workers out of each other's warehouse.
        StatusFile.plainSparkIsAsked() ? 1 : workers.orElse(0),
        // Each run of verify or shake needs a JVM that accounts for itself from its start.
        !StatusFile.isAsked() && (daemon || (!noDaemon && !ContinuousIntegration.isDetected())),
        Duration.ofSeconds(idle),
        Duration.ofSeconds(timeout),
        failFast,
        reports,
        saveTimings);
  }

  private List<Path> classPathEntries() {
    return Stream.of(classPath.strip().split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> Path.of(entry).toAbsolutePath().normalize())
        .toList();
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
