package dev.touchpaper.benchmarks;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.harness.Suite;
import dev.touchpaper.harness.SuiteRun;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Times a suite, in a bare JVM, under several set-ups.
 *
 * @param launcher the {@code touchpaper} command
 * @param scratch where runs leave their output and Touchpaper its caches
 */
record SuiteBenchmark(Path launcher, Path scratch, Duration timeout, Race race) {

  void measure(Contest contest, List<Entrant> entrants) throws IOException, InterruptedException {
    Touchpaper filled = withEmptyCache();
    Set<Setup> seen = EnumSet.noneOf(Setup.class);
    List<Contender> contenders = new ArrayList<>();
    for (Entrant entrant : entrants) {
      Contender contender = new Row(this, contest, entrant, filled);
      if (entrant.setup().needsFilledCache() && seen.add(entrant.setup())) {
        contender.run();
      }
      contenders.add(contender);
    }
    race.compare(contest.baseline().name(), contenders);
    Folders.delete(caches()); // With their archives, those of a whole benchmark take gigabytes.
  }

  private record Row(SuiteBenchmark benchmark, Contest contest, Entrant entrant, Touchpaper filled)
      implements Contender {
    @Override
    public String name() {
      return entrant.toString();
    }

    @Override
    public boolean isBaseline() {
      return entrant.setup().isBaseline();
    }

    @Override
    public SuiteRun run() throws IOException, InterruptedException {
      Setup setup = entrant.setup();
      Touchpaper touchpaper = setup.needsFilledCache() ? filled : benchmark.withEmptyCache();
      return contest.comparable(benchmark.run(contest.under(setup), entrant, touchpaper));
    }
  }

  private SuiteRun run(Suite suite, Entrant entrant, Touchpaper touchpaper)
      throws IOException, InterruptedException {
    Setup setup = entrant.setup();
    if (!setup.isBaseline()) {
      // The launcher builds itself on first use, which is no part of a test run's time.
      touchpaper.awaitIdle(scratch);
    }
    SuiteRun run =
        suite.run(entrant.launch(touchpaper), scratch.resolve(setup.toString()), timeout);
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
}
