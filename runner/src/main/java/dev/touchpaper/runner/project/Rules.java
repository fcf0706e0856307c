package dev.touchpaper.runner.project;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a build demands of a module's run as a whole.
 *
 * @param jvms how many may run its tests at once, if the build says
 * @param jvmTimeout how long one JVM's tests may take together
 * @param failFast whether no class starts after a failure
 * @param needsTests whether having no tests fails the build
 * @param ignoresFailures whether failed tests do not
 */
public record Rules(
    OptionalInt jvms,
    Optional<Duration> jvmTimeout,
    boolean failFast,
    boolean needsTests,
    boolean ignoresFailures) {
  public static final Rules NONE =
      new Rules(OptionalInt.empty(), Optional.empty(), false, false, false);

  /** For a build with no other rule. */
  public static Rules ignoringFailures(boolean ignoresFailures) {
    return new Rules(OptionalInt.empty(), Optional.empty(), false, false, ignoresFailures);
  }
}
