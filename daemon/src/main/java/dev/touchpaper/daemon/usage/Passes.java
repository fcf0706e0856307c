package dev.touchpaper.daemon.usage;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.cache.CheckedFile;
import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.status.StatusFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The cache's records of passed tests, and the rule for skipping one: it passed, and nothing that
 * it used has changed. A record names no checkout and is never rewritten, so the folders of several
 * machines can be copied into one.
 */
public final class Passes {
  public static final String SECTION = "passes";

  /** Enough for a few branches, or for the shards that share one module's tests. */
  private static final int MOST_RECORDS = 8;

  /** It says what the recorder watched for. A record with less in it cannot justify a skip. */
  private static final String RECORDER = "3";

  private static final String PASSED = ".passed";
  private static final String FAILED = ".failed";

  /**
   * What the records say of some tests.
   *
   * @param passes those that still hold
   * @param reasonToRun empty if they cover the tests
   */
  public record Standing(List<Pass> passes, Optional<String> reasonToRun) {
    public static final String NO_RECORD = "it has no record of a pass";
  }

  private final CacheFolder cache;
  private final Fingerprints now;

  public Passes(Fingerprints now) {
    this.cache = now.cache;
    this.now = now;
  }

  /**
   * Keeps a pass, unless what it used is not known.
   *
   * @param id a class or a module of tests
   */
  public void add(String id, Pass pass) throws IOException {
    if (!pass.uses().isEmpty()) {
      write(id, pass.toEntries(new Checkout(now.project)::keysFor), PASSED);
    }
  }

  /** No earlier pass counts from now on. */
  public void setFailed(String id) throws IOException {
    write(id, Map.of(), FAILED);
  }

  private void write(String id, Map<String, String> entries, String suffix) throws IOException {
    String content = "-" + new Key().add(entries) + suffix;
    List<Path> earlier = newestFirst(id);
    // A clock may be behind that of the machine whose cache this one has restored.
    long time =
        Math.max(System.currentTimeMillis(), earlier.isEmpty() ? 0 : timeOf(earlier.get(0)) + 1);
    cache.write(folderOf(id).resolve(time + content), CheckedFile.of(entries));
    int kept = suffix.equals(FAILED) ? MOST_RECORDS : 1;
    for (Path record : earlier) {
      if (record.toString().endsWith(content) || kept++ >= MOST_RECORDS) {
        record.toFile().delete();
      }
    }
  }

  /**
   * Looks through the records, from the newest, until they cover the tests.
   *
   * @param tests as the passes have them; empty if any pass of the same filter, or of none, will do
   */
  public Standing of(String id, String setup, String filter, Set<String> tests) {
    if (StatusFile.isAsked()) {
      return new Standing(List.of(), Optional.of("this command runs every test"));
    }
    Set<String> uncovered = new HashSet<>(tests);
    List<Pass> holding = new ArrayList<>();
    List<String> reasons = new ArrayList<>();
    for (Path record : newestFirst(id)) {
      if (record.toString().endsWith(FAILED)) {
        reasons.add("it failed last time");
        break;
      }
      Pass pass = Pass.fromEntries(CheckedFile.entriesIn(record));
      if (!pass.uses().isEmpty() && List.of("", filter).contains(pass.filter())) {
        Optional<String> change = changeSince(pass, setup);
        change.ifPresentOrElse(reasons::add, () -> holding.add(pass));
        if (change.isEmpty()) {
          uncovered.removeAll(pass.tests());
          if (uncovered.isEmpty()) {
            return new Standing(holding, Optional.empty());
          }
        }
      }
    }
    reasons.add(Standing.NO_RECORD);
    return new Standing(
        holding, Optional.of(holding.isEmpty() ? reasons.get(0) : "not all its tests have passed"));
  }

  private Optional<String> changeSince(Pass pass, String setup) {
    if (!setup.equals(pass.setup())) {
      return Optional.of("the libraries, JDK, flags, settings or packages changed");
    }
    for (Map.Entry<String, String> use : pass.uses().entrySet()) {
      String fingerprint = now.of(use.getKey());
      if (fingerprint.equals(Use.UNKNOWN) || !fingerprint.equals(use.getValue())) {
        return Optional.of(Use.describeChange(use.getKey(), use.getValue()));
      }
    }
    return Optional.empty();
  }

  /** Whether or not it still holds. */
  public Optional<Pass> latest(String id) {
    return newestFirst(id).stream().findFirst().map(CheckedFile::entriesIn).map(Pass::fromEntries);
  }

  private List<Path> newestFirst(String id) {
    return Stream.of(Objects.requireNonNullElse(folderOf(id).toFile().list(), new String[0]))
        .filter(name -> name.matches("\\d{1,18}-.*"))
        .map(folderOf(id)::resolve)
        .sorted(Comparator.comparingLong(Passes::timeOf).reversed())
        .toList();
  }

  private static long timeOf(Path record) {
    return Long.parseLong(String.valueOf(record.getFileName()).split("-", 2)[0]);
  }

  private Path folderOf(String id) {
    return cache.resolve(SECTION, new Key().add(RECORDER).add(id).toString());
  }
}
