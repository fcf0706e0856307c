package dev.touchpaper.benchmarks;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.harness.Suite;
import dev.touchpaper.harness.SuiteRun;
import dev.touchpaper.verify.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Times a suite under several set-ups. Each round runs every set-up once, so that a machine whose
 * speed drifts slows them all alike.
 *
 * @param launcher the {@code touchpaper} command
 * @param scratch where runs leave their output and Touchpaper its caches
 * @param progress told of each run as it ends
 */
record Benchmark(Path launcher, Path scratch, Duration timeout, Consumer<String> progress) {

  Map<Entrant, Series> measure(Contest contest, List<Entrant> entrants, int rounds)
      throws IOException, InterruptedException {
    Touchpaper filled = withEmptyCache();
    Set<Setup> seen = EnumSet.noneOf(Setup.class);
    for (Entrant entrant : entrants) {
      if (entrant.setup().needsFilledCache() && seen.add(entrant.setup())) {
        run(contest, entrant, filled, "filling the cache");
      }
    }
    Map<Entrant, Series> results = new LinkedHashMap<>();
    for (int round = 1; round <= rounds; round++) {
      for (Entrant entrant : entrants) {
        Touchpaper touchpaper = entrant.setup().needsFilledCache() ? filled : withEmptyCache();
        SuiteRun run = run(contest, entrant, touchpaper, "round " + round + " of " + rounds);
        results.merge(entrant, new Series(List.of(contest.comparable(run))), Series::followedBy);
      }
    }
    Folders.delete(caches()); // With their archives, those of a whole benchmark take gigabytes.
    return results;
  }

  private SuiteRun run(Contest contest, Entrant entrant, Touchpaper touchpaper, String stage)
      throws IOException, InterruptedException {
    Setup setup = entrant.setup();
    Suite suite = contest.under(setup);
    if (!setup.isBaseline()) {
      // The launcher builds itself on first use, which is no part of a test run's time.
      touchpaper.awaitIdle(scratch);
    }
    SuiteRun run =
        suite.run(entrant.launch(touchpaper), scratch.resolve(setup.toString()), timeout);
    progress.accept("%s, %s, %s: %s".formatted(suite.name(), entrant, stage, describe(run)));
    if (!setup.isBaseline()) {
      touchpaper.awaitIdle(scratch);
      if (!run.execution().timedOut()) {
        Touchpaper.requireClosingLine(run.execution());
      }
    }
    return run;
  }

  /** The folder is left for Touchpaper to create, as it is on a user's first run. */
  private Touchpaper withEmptyCache() {
    return new Touchpaper(launcher, caches().resolve(UUID.randomUUID().toString()));
  }

  private Path caches() {
    return scratch.resolve("caches");
  }

  private String describe(SuiteRun run) {
    if (run.execution().timedOut()) {
      return "timed out after " + timeout.toSeconds() + " s";
    }
    return "%s; %d tests, %d failed"
        .formatted(
            Metric.describe(run.execution().usage()),
            run.verdicts().size(),
            run.count(Verdict.FAILED));
  }
}
