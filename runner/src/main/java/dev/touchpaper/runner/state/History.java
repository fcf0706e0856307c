package dev.touchpaper.runner.state;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.daemon.usage.Fingerprints;
import dev.touchpaper.daemon.usage.Pass;
import dev.touchpaper.daemon.usage.Passes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What earlier runs showed about each test class, by its id. */
public final class History {
  private static final String MILLIS = "millis ";
  private static final String FAILED = "failed ";
  private static final String NEEDS_OWN_JVM = "cold ";
  private static final String ONE_PLAN = "plan ";
  private static final String FILE = "history";

  private final ProjectState state;
  private final Path project;
  private final Map<String, String> facts;
  private final Map<Map<String, String>, Passes> passesByEnvironment = new HashMap<>();

  public History(ProjectState state, Path project) {
    this.state = state;
    this.project = project;
    this.facts = Collections.synchronizedMap(state.read(FILE));
  }

  public Optional<Long> millis(String id) {
    return Optional.ofNullable(facts.get(MILLIS + id)).map(Long::valueOf);
  }

  public void setMillis(String id, long millis) {
    facts.put(MILLIS + id, String.valueOf(millis));
  }

  public boolean failed(String id) {
    return facts.containsKey(FAILED + id);
  }

  public void setFailed(String id) throws IOException {
    facts.put(FAILED + id, "");
    passes(Map.of()).setFailed(id);
  }

  /** Whether a warm worker's two class loaders have been shown to matter to it. */
  public boolean needsColdWorker(String id) {
    return facts.containsKey(NEEDS_OWN_JVM + id);
  }

  public void setNeedsColdWorker(String id) {
    facts.put(NEEDS_OWN_JVM + id, "");
  }

  /** Whether the libraries with this digest need one test plan, if they have been looked at. */
  public Optional<Boolean> needOnePlan(String libraries) {
    return Optional.ofNullable(facts.get(ONE_PLAN + libraries)).map(Boolean::valueOf);
  }

  public void setNeedOnePlan(String libraries, boolean needed) {
    facts.put(ONE_PLAN + libraries, String.valueOf(needed));
  }

  /** Notes that a class passed. The pass has no uses if they are not known. */
  public void setPassed(String id, Pass pass) throws IOException {
    if (pass.filter().isEmpty()) {
      facts.remove(FAILED + id);
    }
    passes(Map.of()).add(id, pass);
  }

  /** Whether a class may be skipped, and if not, why. */
  public Passes.Standing standing(
      String id, String setup, String filter, Map<String, String> environment) {
    Passes.Standing standing = passes(environment).of(id, setup, filter, Set.of());
    return standing.reasonToRun().equals(Optional.of(Passes.Standing.NO_RECORD))
            && state.has(firstFormat(id))
        ? new Passes.Standing(
            List.of(), Optional.of("its record is from another version of Touchpaper"))
        : standing;
  }

  /** The files and folders that a class used when it last passed. */
  public List<Path> pathsUsedBy(String id) {
    return passes(Map.of())
        .latest(id)
        .orElseGet(() -> Pass.fromEntries(state.read(firstFormat(id))))
        .paths(project);
  }

  public void save() throws IOException {
    state.write(FILE, facts);
  }

  private Passes passes(Map<String, String> environment) {
    return passesByEnvironment.computeIfAbsent(
        environment, first -> new Passes(new Fingerprints(project, environment, state.cache())));
  }

  /** Where 0.1.0 kept a class's pass. It watched for less, so that justifies no skip. */
  private static String firstFormat(String id) {
    return "uses-" + new Key().add(id);
  }
}
