package dev.touchpaper.engine.support;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.core.status.StatusFile;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The mode in which each shortcut that copies or remembers something also does the work Spark's
 * way, and compares the two.
 */
public final class SelfCheck {
  public static final boolean ON = Settings.ofThisJvm().isOn(Option.SELF_CHECK);

  private static final int LONGEST_VALUE = 2000;
  private static final AtomicLong COMPARISONS = new AtomicLong();
  private static final AtomicLong DIFFERENCES = new AtomicLong();

  private SelfCheck() {}

  /**
   * Compares two values by {@code equals}, or two arrays by their elements.
   *
   * @param what the kind of value, such as "the generated source"
   * @throws AssertionError if they differ
   */
  public static void compare(
      Shortcut shortcut, String what, @Nullable Object sparks, @Nullable Object shortcuts) {
    if (!Objects.deepEquals(sparks, shortcuts)) {
      throw differs(
          shortcut, what + " is " + describe(shortcuts) + ", and Spark's " + describe(sparks));
    }
    agrees();
  }

  /** Counts a comparison that the caller made itself, and that found no difference. */
  public static void agrees() {
    COMPARISONS.incrementAndGet();
  }

  /**
   * Returns the error to throw for a difference. It is printed, counted and told to {@code verify}
   * as well, because a test that expects an exception would swallow it.
   */
  public static AssertionError differs(Shortcut shortcut, String difference) {
    COMPARISONS.incrementAndGet();
    DIFFERENCES.incrementAndGet();
    String message = "self-check failed for " + shortcut.id() + ": " + difference;
    Notices.print(message);
    StatusFile.write(StatusFile.Kind.DIFFERED, message);
    return new AssertionError(message);
  }

  /** For the closing line; empty unless the mode is on. */
  public static Optional<String> summary() {
    return ON
        ? Optional.of(
            "self-check found " + DIFFERENCES + " differences in " + COMPARISONS + " comparisons")
        : Optional.empty();
  }

  private static String describe(@Nullable Object value) {
    String inBrackets = Arrays.deepToString(new Object[] {value});
    return inBrackets.length() > LONGEST_VALUE
        ? inBrackets.substring(0, LONGEST_VALUE) + "...]"
        : inBrackets;
  }
}
