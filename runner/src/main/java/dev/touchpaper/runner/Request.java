package dev.touchpaper.runner;

import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.runner.plan.Grain;
import dev.touchpaper.runner.plan.Shard;
import dev.touchpaper.runner.plan.TestClass;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the user asks of {@code touchpaper test}.
 *
 * @param warm whether workers are kept for later runs
 * @param workers 0 for as many as pay
 */
public record Request(
    Settings settings,
    Path directory,
    Filter filter,
    Grain grain,
    int workers,
    boolean warm,
    Duration idle,
    Duration timeout,
    boolean failFast,
    Optional<Path> reports,
    Optional<Path> saveTimings) {
  /**
   * Which tests to run.
   *
   * @param names patterns, as Surefire's {@code -Dtest} takes them
   */
  public record Filter(
      String names,
      List<String> tags,
      List<String> excludedTags,
      Optional<Tier> tier,
      Shard shard,
      Optional<Path> timings,
      boolean changed) {
    /** Each list has tag expressions of which a test must match one. */
    public List<List<String>> includedTags() {
      return Stream.of(tags, tier.stream().map(Tier::expression).toList())
          .filter(each -> !each.isEmpty())
          .toList();
    }

    /** Whether it picks tests by name or by tag. */
    public boolean picksTests() {
      return !(names + withinClasses()).isEmpty();
    }

    /** What leaves out some of a class's tests, as text; empty if nothing does. */
    String withinClasses() {
      boolean none = !names.contains("#") && includedTags().isEmpty() && excludedTags.isEmpty();
      return none
          ? ""
          : List.of(names.contains("#") ? names : "", includedTags(), excludedTags).toString();
    }
  }

  /** A test with no tier's tag is a unit test. */
  public enum Tier {
    UNIT,
    E2E;

    String expression() {
      return (this == UNIT ? "!" : "") + TestClass.END_TO_END_TAG;
    }
  }
}
