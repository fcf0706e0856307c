package dev.touchpaper.build.maven;

import dev.touchpaper.build.steps.Builder;
import dev.touchpaper.build.steps.Javac;
import dev.touchpaper.build.steps.Step;
import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.Stamps;
import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.daemon.pool.WorkerPool;
import dev.touchpaper.daemon.pool.WorkerSpec;
import dev.touchpaper.runner.Request;
import dev.touchpaper.runner.project.Project;
import dev.touchpaper.runner.project.TestModule;
import dev.touchpaper.runner.state.ProjectState;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Maven project. Maven is asked what it does, and again only when it might answer otherwise. */
public final class MavenProject implements Project {
  /** What Spark and Derby leave in the folder that they run in. */
  private static final Set<String> LITTER =
      Set.of("spark-warehouse", "metastore_db", "derby.log", "artifacts");

  private final Maven maven;
  private final ProjectState state;
  private final WorkerPool pool;
  private final RecordingStore store;
  private final Request request;
  private final Consumer<String> notes;

  private @Nullable Recording recording;

  public MavenProject(
      List<String> arguments,
      Request request,
      ProjectState state,
      WorkerPool pool,
      Consumer<String> notes) {
    this.maven = new Maven(request.directory(), arguments);
    this.state = state;
    this.pool = pool;
    this.store = new RecordingStore(maven, state);
    this.request = request;
    this.notes = notes;
    this.recording = store.load().orElse(null);
  }

  private List<MojoRun> runs() {
    return recording == null ? List.of() : recording.runs();
  }

  @Override
  public List<TestModule> build() throws IOException, InterruptedException, NeedsOwnBuild {
    Optional<String> reason = staleness();
    if (reason.isEmpty()) {
      reason = obstacle();
      if (reason.isPresent()) {
        // Checked now, so that Maven does not first build what it must then build and test.
        requireReproducible(testRuns());
      }
    }
    if (reason.isPresent()) {
      notes.accept("Building with Maven, because " + reason.get());
      askMaven();
    }
    try (Javac javac = new Javac(pool, compilerSpec())) {
      new Builder(steps(), state).update(javac);
    }
    // Only now is it known which modules have tests.
    List<TestGoal> testRuns = testRuns();
    requireReproducible(testRuns);
    List<TestModule> modules = new ArrayList<>();
    for (TestGoal goal : testRuns) {
      modules.add(goal.module(maven.project()));
    }
    return modules;
  }

  /** Why what Maven last said cannot be relied on, if it cannot. */
  private Optional<String> staleness() {
    if (recording != null) {
      return recording.staleness(Instant.now());
    }
    return Optional.of(
        store.isEmpty()
            ? "the project is new to Touchpaper"
            : "a POM or Maven's settings changed, or a snapshot or the environment");
  }

  /** Why only Maven can bring the build up to date, if that is so. */
  private Optional<String> obstacle() throws IOException {
    Optional<String> building = new Builder(steps(), state).obstacle();
    if (building.isPresent()) {
      return building;
    }
    Optional<String> checking = new Builder(checks(), state).obstacle();
    if (checking.isPresent() && (request.filter().picksTests() || request.filter().changed())) {
      notes.accept("Leaving the build's checks to the next run of all the tests");
      return Optional.empty();
    }
    return checking;
  }

  private void askMaven() throws IOException {
    store.clear();
    Instant start = Instant.now();
    Recording recorded = maven.buildAndRecord();
    recording = recorded;
    List<Step> steps = steps();
    new Builder(steps, state).acceptAll(start);
    new Builder(checks(), state).acceptAll(start);
    boolean editedMeanwhile =
        recorded.inputs().files().stream()
            .anyMatch(file -> new File(file).lastModified() > start.toEpochMilli());
    if (!editedMeanwhile) {
      // A step that is left to Maven may read any variable.
      store.save(recorded, steps.stream().anyMatch(step -> step.obstacle().isPresent()));
    }
  }

  private List<Step> steps() {
    return Steps.of(runs(), this::sourcesAndLibraries);
  }

  private List<Step> checks() {
    return Checks.of(runs(), this::sources).stream().toList();
  }

  private List<TestGoal> testRuns() throws IOException {
    List<TestGoal> all = new ArrayList<>();
    for (MojoRun run : runs()) {
      Optional<TestGoal> goal = TestGoal.of(run);
      if (goal.isPresent() && goal.get().hasEffect()) {
        all.add(goal.get());
      }
    }
    return all;
  }

  private void requireReproducible(List<TestGoal> testRuns) throws IOException, NeedsOwnBuild {
    List<String> obstacles = new ArrayList<>();
    for (MojoRun run : runs()) {
      if (run.plugin().equals("maven-toolchains-plugin")
          || (run.phase().equals("test") && !Steps.isInert(run))) {
        obstacles.add("the build has " + run.name());
      }
    }
    Set<String> modules = new HashSet<>();
    for (TestGoal goal : testRuns) {
      goal.obstacle().ifPresent(obstacles::add);
      if (!modules.add(goal.run().module())) {
        obstacles.add("Surefire has several executions, or shares a module with ScalaTest");
      }
    }
    if (!obstacles.isEmpty()) {
      throw MavenTestRun.of(maven, request, obstacles.get(0));
    }
  }

  private WorkerSpec compilerSpec() {
    Set<String> flags = new LinkedHashSet<>(JavaLauncher.SHORT_LIVED);
    runs().forEach(run -> flags.addAll(run.list(Setting.JVM_FLAGS)));
    return new WorkerSpec(
        "compiling " + maven.project(),
        runs().get(0).path(Setting.JAVA_HOME),
        List.of(),
        List.copyOf(flags),
        List.of(),
        maven.project(),
        WorkerSpec.inheritedEnvironment(),
        libraries().toString(),
        request.warm());
  }

  /** Stamps of the jars that the project is compiled against or with. */
  private Map<String, String> libraries() {
    return Stamps.of(
        runs().stream()
            .flatMap(run ->
                Stream.concat(
                    run.paths(Setting.CLASS_PATH).stream(),
                    run.paths(Setting.PROCESSOR_PATH).stream()))
            .filter(entry -> entry.toString().endsWith(".jar"))
            .distinct()
            .toList());
  }

  private Map<String, String> sourcesAndLibraries() throws IOException {
    Map<String, String> stamps = sources();
    stamps.put("jars", new Key().add(libraries()).toString());
    return stamps;
  }

  /** Every file that the build may read, and that no build or test run makes. */
  @Override
  public Map<String, String> sources() throws IOException {
    Set<Path> built = new HashSet<>();
    Set<Path> roots = new TreeSet<>();
    for (MojoRun run : runs()) {
      built.add(run.path(Setting.BUILD_FOLDER));
      built.addAll(run.paths(Setting.CLASS_FOLDERS));
      roots.add(Path.of(run.module()));
      roots.addAll(run.paths(Setting.NAMED_PATHS));
      roots.addAll(run.paths(Setting.FILTERS));
    }
    if (recording != null) {
      Stream.of(recording.inputs().files(), recording.present(), recording.absent())
          .flatMap(List::stream)
          .map(Path::of)
          .filter(Files::isRegularFile)
          .forEach(roots::add);
    }
    roots.removeIf(root -> built.stream().anyMatch(root::startsWith));
    roots.add(maven.project());
    built.add(request.settings().cacheFolder());
    Predicate<Path> isSource =
        path -> {
          String name = String.valueOf(path.getFileName());
          boolean besidePom = Files.exists(path.resolveSibling("pom.xml"));
          return !built.contains(path)
              && !(besidePom
                  && (LITTER.contains(name) || name.equals("target") || name.startsWith(".")));
        };
    NavigableMap<String, String> stamps = new TreeMap<>();
    for (Path root : roots) {
      // Most are inside an earlier one, whose walk has been through them.
      String inside = stamps.ceilingKey(root + File.separator);
      if (inside == null || !Path.of(inside).startsWith(root)) {
        stamps.putAll(Stamps.under(List.of(root), "", isSource));
      }
    }
    stamps.keySet().removeIf(file -> file.endsWith("derby.log"));
    return stamps;
  }
}
