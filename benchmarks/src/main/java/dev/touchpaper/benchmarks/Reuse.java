package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Execution;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many of the queries behind a figure were not executed. Every table says so. */
final class Reuse {
  /** The setting under which every query is executed. */
  static final String OFF = "TOUCHPAPER_DISABLE=result-cache";

  private static final Pattern COUNTS = Pattern.compile("reused the results of (\\d+) of (\\d+) ");

  private Reuse() {}

  /** Over the closing lines of all JVMs of these runs. */
  static String in(List<Execution> runs) {
    long reused = 0;
    long all = 0;
    for (Execution run : runs) {
      try {
        for (Matcher counts = COUNTS.matcher(run.readOutput()); counts.find(); ) {
          reused += Long.parseLong(counts.group(1));
          all += Long.parseLong(counts.group(2));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return all == 0 ? "none" : Math.round(100.0 * reused / all) + "% of " + all / runs.size();
  }
}
