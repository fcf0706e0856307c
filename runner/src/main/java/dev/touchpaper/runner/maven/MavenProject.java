package dev.touchpaper.runner.maven;

import dev.touchpaper.engine.cache.CacheFolder;
import dev.touchpaper.engine.support.Folders;
import dev.touchpaper.runner.build.Builder;
import dev.touchpaper.runner.build.Javac;
import dev.touchpaper.runner.files.Stamps;
import dev.touchpaper.runner.pool.WorkerPool;
import dev.touchpaper.runner.pool.WorkerSpec;
import dev.touchpaper.runner.project.Project;
import dev.touchpaper.runner.project.TestModule;
import dev.touchpaper.runner.state.ProjectState;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A Maven project. Maven is asked what it does, and again only when it might answer otherwise. */
public final class MavenProject implements Project {
  private static final String GOALS = "maven-goals";

  /** What Spark and Derby leave in the folder that they run in. */
  private static final Set<String> LITTER =
      Set.of("spark-warehouse", "metastore_db", "derby.log", "artifacts");

  private final Maven maven;
  private final ProjectState state;
  private final WorkerPool pool;
  private final boolean resident;
  private final Consumer<String> notes;

  private List<MojoRun> runs = List.of();

  /**
   * @param resident whether the compiler stays warm
   */
  public MavenProject(
      Maven maven, ProjectState state, WorkerPool pool, boolean resident, Consumer<String> notes) {
    this.maven = maven;
    this.state = state;
    this.pool = pool;
    this.resident = resident;
    this.notes = notes;
  }

  @Override
  public List<TestModule> build() throws IOException, InterruptedException, NeedsOwnBuild {
    if (!Files.isRegularFile(maven.project().resolve("pom.xml"))) {
      throw new IOException(
          "there is no pom.xml in " + maven.project() + "; for another build, give --class-path");
    }
    Optional<String> reason = recall();
    if (reason.isEmpty()) {
      reason = builder().obstacle();
      if (reason.isPresent()) {
        requireReproducible(testRuns()); // Or Maven would run twice.
      }
    }
    if (reason.isPresent()) {
      notes.accept("Building with Maven, because " + reason.get());
      askMaven();
    }
    try (Javac javac = new Javac(pool, compilerSpec())) {
      builder().update(javac);
    }
    // Only now is it known which modules have tests.
    List<SurefireSettings> testRuns = testRuns();
    requireReproducible(testRuns);
    List<TestModule> modules = new ArrayList<>();
    for (SurefireSettings surefire : testRuns) {
      modules.add(surefire.module(maven.project()));
    }
    return modules;
  }

  /** Loads what Maven last said. Returns why it cannot be relied on, if it cannot. */
  private Optional<String> recall() throws IOException {
    String fingerprint;
    try (DataInputStream in = state.open(GOALS)) {
      fingerprint = in.readUTF();
      runs = parse(in);
    } catch (IOException e) {
      return Optional.of("the project is new to Touchpaper");
    }
    if (!fingerprint.equals(fingerprint())) {
      return Optional.of("a POM or Maven's settings changed");
    }
    return runs.stream()
        .filter(run -> run.plugin().equals(MojoRun.SUREFIRE))
        .flatMap(
            run ->
                Stream.concat(
                    run.list(MojoRun.CLASS_PATH).stream(), run.list(MojoRun.LAUNCHER).stream()))
        .filter(entry -> entry.endsWith(".jar") && !new File(entry).exists())
        .findFirst()
        .map(jar -> jar + " has gone");
  }

  private static List<MojoRun> parse(InputStream in) throws IOException {
    try {
      return List.of((MojoRun[]) new ObjectInputStream(in).readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }

  private void askMaven() throws IOException {
    state.delete(GOALS);
    Instant start = Instant.now();
    byte[] goals = maven.buildAndRecord();
    runs = parse(new ByteArrayInputStream(goals));
    builder().acceptAll(start);
    boolean editedMeanwhile =
        poms().stream().anyMatch(pom -> pom.toFile().lastModified() > start.toEpochMilli());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new DataOutputStream(bytes).writeUTF(editedMeanwhile ? "" : fingerprint());
    bytes.write(goals);
    state.writeBytes(GOALS, bytes.toByteArray());
  }

  private List<Path> poms() {
    return runs.get(0).paths(MojoRun.POMS);
  }

  private String fingerprint() throws IOException {
    return maven.fingerprint(poms());
  }

  private Builder builder() {
    return new Builder(Steps.of(runs, this::sources), state);
  }

  /** Surefire does nothing in a module with no test classes, whatever its settings. */
  private List<SurefireSettings> testRuns() throws IOException {
    List<SurefireSettings> all = new ArrayList<>();
    for (MojoRun run : runs) {
      SurefireSettings surefire = new SurefireSettings(run);
      if (run.plugin().equals(MojoRun.SUREFIRE)
          && !surefire.isSkipped()
          && !Folders.classesIn(List.of(surefire.testFolder())).isEmpty()) {
        all.add(surefire);
      }
    }
    return all;
  }

  private void requireReproducible(List<SurefireSettings> testRuns) throws NeedsOwnBuild {
    List<String> obstacles = new ArrayList<>();
    for (MojoRun run : runs) {
      if (run.plugin().equals(MojoRun.SCALATEST)
          ? !run.is("skipTests")
          : run.plugin().equals("maven-toolchains-plugin")
              || (run.phase().equals("test") && !Steps.isInert(run))) {
        obstacles.add("the build has " + run.plugin() + ":" + run.goal());
      }
    }
    Set<String> modules = new HashSet<>();
    for (SurefireSettings surefire : testRuns) {
      surefire.obstacle().ifPresent(obstacles::add);
      if (!modules.add(surefire.run().module())) {
        obstacles.add("Surefire has several executions");
      }
    }
    if (!obstacles.isEmpty()) {
      throw new NeedsOwnBuild(obstacles.get(0), maven.command());
    }
  }

  private WorkerSpec compilerSpec() {
    Set<String> flags = new LinkedHashSet<>(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    Set<Path> jars = new TreeSet<>();
    for (MojoRun run : runs) {
      if (run.plugin().equals(MojoRun.COMPILER)) {
        flags.addAll(run.list(MojoRun.JVM_FLAGS));
        Stream.concat(
                run.list(MojoRun.CLASS_PATH).stream(), run.list(MojoRun.PROCESSOR_PATH).stream())
            .filter(entry -> entry.endsWith(".jar"))
            .forEach(jar -> jars.add(Path.of(jar)));
      }
    }
    return new WorkerSpec(
        "compiling " + maven.project(),
        runs.get(0).path(MojoRun.JAVA_HOME),
        List.of(),
        List.copyOf(flags),
        List.of(),
        maven.project(),
        WorkerSpec.inheritedEnvironment(),
        Stamps.of(jars).toString(),
        resident);
  }

  /** Every file of the project's that no build or test run makes. */
  @Override
  public Map<String, String> sources() throws IOException {
    if (runs.isEmpty()) {
      recall(); // For the folders that the build writes to.
    }
    Set<Path> built = new HashSet<>(List.of(CacheFolder.get().path()));
    Set<Path> roots = new TreeSet<>(List.of(maven.project()));
    for (MojoRun run : runs) {
      built.add(run.path(MojoRun.BUILD_FOLDER));
      roots.add(Path.of(run.module()));
    }
    roots.removeIf(root -> root.startsWith(maven.project()) && !root.equals(maven.project()));
    Predicate<Path> isSource =
        path -> {
          String name = String.valueOf(path.getFileName());
          boolean besidePom = Files.exists(path.resolveSibling("pom.xml"));
          return !built.contains(path)
              && !(besidePom
                  && (LITTER.contains(name) || name.equals("target") || name.startsWith(".")));
        };
    Map<String, String> stamps = Stamps.under(List.copyOf(roots), "", isSource);
    stamps.keySet().removeIf(file -> file.endsWith("derby.log"));
    return stamps;
  }
}
