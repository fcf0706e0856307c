package dev.touchpaper.runner.state;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.daemon.usage.Use;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What earlier runs showed about each test class, by its id. */
public final class History {
  private static final String MILLIS = "millis ";
  private static final String FAILED = "failed ";
  private static final String NEEDS_OWN_JVM = "cold ";
  private static final String ONE_PLAN = "plan ";
  private static final String FILE = "history";

  /** In a record of uses, which is sound on its own: everything else that the tests ran with. */
  private static final String SETUP = "setup";

  private static final String FILTER = "filter";

  /** Says what the recorder watched for. A record with less in it cannot justify a skip. */
  private static final String RECORDER = "recorder";

  private static final String RECORDER_VERSION = "2";

  private final ProjectState state;
  private final Path project;
  private final Map<String, String> facts;
  private final Map<String, String> fingerprints = new HashMap<>();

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
    state.delete(usesFile(id));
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

  /**
   * Notes that a class passed.
   *
   * @param filter what picked its tests; empty if all ran
   * @param uses empty if they are not known
   */
  public void setPassed(String id, String setup, String filter, Map<String, String> uses)
      throws IOException {
    if (filter.isEmpty()) {
      facts.remove(FAILED + id);
    }
    // A run of one test must not replace what is known about them all.
    if (!uses.isEmpty() && (filter.isEmpty() || !"".equals(state.read(usesFile(id)).get(FILTER)))) {
      Map<String, String> record = new TreeMap<>();
      uses.forEach((key, fingerprint) -> record.put(" " + key, fingerprint));
      record.put(RECORDER, RECORDER_VERSION);
      record.put(SETUP, setup);
      record.put(FILTER, filter);
      state.write(usesFile(id), record);
    }
  }

  /** Why a class may not pass as it last did; empty if nothing that it used has changed. */
  public Optional<String> reasonToRun(
      String id, String setup, String filter, Map<String, String> environment) {
    Map<String, String> record = state.read(usesFile(id));
    String recordedFilter = record.getOrDefault(FILTER, "");
    if (record.isEmpty() || (!recordedFilter.isEmpty() && !recordedFilter.equals(filter))) {
      return Optional.of(failed(id) ? "it failed last time" : "it has no record of a pass");
    }
    if (!RECORDER_VERSION.equals(record.get(RECORDER))) {
      return Optional.of("its record is from another version of Touchpaper");
    }
    if (!setup.equals(record.get(SETUP))) {
      return Optional.of("the libraries, JDK, flags, settings or packages changed");
    }
    for (Map.Entry<String, String> use : uses(record).entrySet()) {
      String key = use.getKey();
      String now =
          Use.isPath(key)
              ? fingerprints.computeIfAbsent(key, each -> Use.fingerprint(each, environment))
              : Use.fingerprint(key, environment);
      if (now.equals(Use.UNKNOWN) || !now.equals(use.getValue())) {
        return Optional.of(Use.describeChange(key, use.getValue(), project));
      }
    }
    return Optional.empty();
  }

  private static Map<String, String> uses(Map<String, String> record) {
    Map<String, String> uses = new TreeMap<>();
    record.forEach((key, fingerprint) -> {
      if (key.startsWith(" ")) {
        uses.put(key.substring(1), fingerprint);
      }
    });
    return uses;
  }

  /** The files and folders that a class used when it last passed. */
  public List<Path> pathsUsedBy(String id) {
    return uses(state.read(usesFile(id))).keySet().stream()
        .filter(Use::isPath)
        .map(key -> Path.of(Use.nameIn(key)))
        .toList();
  }

  public void save() throws IOException {
    state.write(FILE, facts);
  }

  private static String usesFile(String id) {
    return "uses-" + new Key().add(id);
  }
}
