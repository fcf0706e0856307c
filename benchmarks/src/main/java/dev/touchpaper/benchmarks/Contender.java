package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.SuiteRun;
import java.io.IOException;

/** One way of running some tests: a row of a {@link Race}'s table. */
interface Contender {
  String name();

  /** Whether the others are measured against it, as they are against the first. */
  boolean isBaseline();

  /** Whether a verdict unlike the first contender's ends the race. If not, it is only listed. */
  default boolean mustAgree() {
    return false;
  }

  /** Runs the tests once, and leaves nothing running that would slow the next. */
  SuiteRun run() throws IOException, InterruptedException;
}
