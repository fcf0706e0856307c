package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static dev.touchpaper.conformance.Checkout.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.conformance.probes.QueryProgram;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.harness.Command;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.Launch;
import dev.touchpaper.harness.SparkLine;
import dev.touchpaper.harness.Suite;
import dev.touchpaper.harness.SuiteRun;
import dev.touchpaper.verify.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultCacheIT {
  private static final String SECRET = "hunter2";

  @TempDir Path folder;

  /** These probes check their own results. {@code conformance/run} also compares them. */
  @Test
  void theProbesPassOnTheOldestSpark() throws Exception {
    Suite probes =
        BENCH.probes(SparkLine.SPARK_3_5, List.of(), List.of(), "LookAlikeProbe", "OnlookerProbe");
    Launch launch = BENCH.withEngine(folder.resolve("cache"), "--disable", "fast-start");

    SuiteRun engine = ContractIT.withC1Alone(probes).run(launch, folder, TIMEOUT);

    assertThat(engine.verdicts().values()).hasSizeGreaterThan(30).containsOnly(Verdict.PASSED);
  }

  @Test
  void noProbeGetsAnotherQuerysResultOrMissesAnExecution() throws Exception {
    Suite suite = ContractIT.withC1Alone(Proof.RESULTS.suite(BENCH, SparkLine.NEWEST));
    Path scratch = BENCH.target().resolve("runs");
    SuiteRun plain = Comparison.run(suite, Launch.stock(), scratch, "plain Spark");
    List<Integer> hits = new ArrayList<>();
    for (String cache : List.of("an empty cache", "a filled cache")) {
      Launch launch = BENCH.withEngine(folder, "--disable", "fast-start");
      SuiteRun engine = Comparison.run(suite, launch, scratch, cache);

      assertThat(new Comparison(plain, engine).differences()).as(cache).isEmpty();
      assertThat(engine.verdicts().values()).hasSizeGreaterThan(40).containsOnly(Verdict.PASSED);
      hits.add(Checkout.runs(Shortcut.RESULT_CACHE, engine.execution()));
    }
    assertThat(hits.get(1)).isGreaterThan(hits.get(0) + 50);
  }

  @Test
  void anEntryIsUnreadableServesAnotherFolderAndIsAMissOnceDamaged() throws Exception {
    Path first = Files.createDirectory(folder.resolve("first"));
    assertThat(query(first))
        .contains("reused the results of 0 of 2 queries")
        .containsPattern(
            "executed 1 in .* s, for a random source: Uuid \\(QueryProgram.java:\\d+ ");

    Path moved = Files.move(first, folder.resolve("moved"));
    List<Path> entries =
        List.copyOf(Folders.filesUnder(moved.resolve("cache/touchpaper-1/results")));
    assertThat(entries).hasSize(1).noneMatch(entry -> Checkout.holds(entry, SECRET));
    assertThat(query(moved)).contains("reused the results of 1 of 2 queries");

    byte[] content = Files.readAllBytes(entries.get(0));
    content[content.length / 2] ^= 1;
    Files.write(entries.get(0), content);
    assertThat(query(moved)).contains("reused the results of 0 of 2 queries", "damaged files");
  }

  /** Returns what the engine said. */
  private static String query(Path home) throws Exception {
    List<String> flags = List.of("-Dtouchpaper.verbose=true", "-XX:TieredStopAtLevel=1");
    List<String> line = new AgentJvm(home).line(flags, QueryProgram.class, SECRET);
    Execution run = new Command(line, Map.of()).run(home.resolve("project"), TIMEOUT);
    run.requireSuccess("The JVM");
    assertThat(Checkout.stdout(run)).contains("[" + SECRET + "]");
    return run.readStderr();
  }
}
