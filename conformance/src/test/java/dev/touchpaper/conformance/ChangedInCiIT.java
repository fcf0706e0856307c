package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static dev.touchpaper.conformance.Samples.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.daemon.usage.Passes;
import dev.touchpaper.daemon.usage.SelectionNotes;
import dev.touchpaper.harness.LocalRepository;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A pull request's machine: a clean checkout in another folder, with the main line's records. */
class ChangedInCiIT {
  @TempDir Path scratch;

  private SampleProject checkout(String name, String plugins) throws IOException {
    SampleProject project = Samples.project(scratch.resolve(name), Samples.JUPITER, plugins);
    project.environment().put("TOUCHPAPER_DISABLE", "fast-start");
    project.write("rate.txt", "1");
    Samples.test(
        project,
        "RateTest",
        "@Test void reads() throws Exception { assertEquals(\"1\", Files.readString(Path.of(\"rate.txt\"))); }");
    Samples.test(project, "SumTest", "@Test void adds() {} @RepeatedTest(2) void repeats() {}");
    Samples.test(
        project,
        "SlowTest",
        "@Test void isQuick() {} @Test @Tag(\"slow\") void isSlow() { fail(); }");
    return project;
  }

  private static void restore(SampleProject from, SampleProject to) throws IOException {
    Path records = Path.of("touchpaper-1", Passes.SECTION);
    to.copy(from.cache().resolve(records), to.cache().resolve(records).toString());
  }

  @Test
  void theRunnerSkipsByTheRecordsOfSeveralShards() throws Exception {
    SampleProject request = checkout("request", "");
    for (String shard : List.of("1", "2")) {
      SampleProject main = checkout("shard" + shard, "");
      output(
          0,
          main.test("--no-daemon", "--changed", "--exclude-tag", "slow", "--shard", shard + "/2"));
      restore(main, request);
    }
    request.write("rate.txt", "2");

    assertThat(output(1, request.test("--no-daemon", "--changed", "--exclude-tag", "slow")))
        .contains("Running RateTest: rate.txt changed", "Skipping SlowTest, SumTest");
    assertThat(request.read("target/surefire-reports/TEST-sample.SumTest.xml"))
        .contains("name=\"adds\"", "skipped=\"3\"", SelectionNotes.SKIPPED);
  }

  @Test
  void surefireSkipsUnderThePluginAndNeverATestThatHasNotPassed() throws Exception {
    String plugins =
        LocalRepository.PLUGIN.formatted("<changed>true</changed>")
            + Samples.plugin(
                "maven-surefire-plugin",
                "<runOrder>alphabetical</runOrder><excludedGroups>${tag}</excludedGroups><failIfNoTests>true</failIfNoTests>");
    String repository =
        LocalRepository.create(scratch.resolve("repository"), BENCH.checkout(), BENCH.artifacts());
    SampleProject main = checkout("main", plugins.replace("${tag}", "slow"));
    output(0, main.maven(repository, "test"));
    SampleProject request = checkout("request", plugins.replace("${tag}", "none"));
    restore(main, request);

    assertThat(output(1, request.maven(repository, "test")))
        .contains("Running SlowTest: not all its tests have passed", "Skipping RateTest, SumTest");
    assertThat(request.read("target/surefire-reports/TEST-sample.SumTest.xml"))
        .contains("name=\"adds\"", SelectionNotes.SKIPPED);

    request.write("rate.txt", "2");
    assertThat(output(1, request.maven(repository, "test")))
        .contains(
            "Running RateTest: rate.txt changed",
            "Running SlowTest: it failed last time",
            "Skipping SumTest");
  }
}
