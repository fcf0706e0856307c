package dev.touchpaper.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.Outcome;
import dev.touchpaper.runner.plan.Shard;
import dev.touchpaper.runner.plan.TestClass;
import dev.touchpaper.runner.project.Rules;
import dev.touchpaper.runner.project.TestModule;
import dev.touchpaper.runner.run.ClassRun;
import dev.touchpaper.runner.run.Dispatch;
import dev.touchpaper.runner.state.History;
import dev.touchpaper.runner.state.ProjectState;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunVerdictTest {
  @TempDir Path folder;
  private final List<String> notes = new ArrayList<>();

  private static TestModule module(Rules rules) {
    Path none = Path.of("");
    return new TestModule(
        "",
        none,
        none,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        Map.of(),
        Map.of(),
        Map.of(),
        /* reuseJvms= */ false,
        rules,
        none);
  }

  private boolean passes(Rules rules, long millis, Outcome... outcomes) throws IOException {
    TestModule module = module(rules);
    TestClass only = new TestClass(module, "ATest", "ATest.java", List.of(), false, "");
    List<Message.Result> results =
        Stream.of(outcomes)
            .map(outcome ->
                new Message.Result("id", "ATest", "a", outcome, 1, "", "", "", "", "", false))
            .toList();
    Dispatch.Summary summary =
        new Dispatch.Summary(
            List.of(new ClassRun(only, results, millis, "", null)), Set.of(), 0, 1, 1, "");
    Request.Filter all =
        new Request.Filter(
            "", List.of(), List.of(), Optional.empty(), Shard.WHOLE, Optional.empty(), false);
    try (ProjectState state = new ProjectState(CacheFolder.in(folder), folder, notes::add)) {
      return new RunVerdict(all, List.of(only), summary, new History(state, folder), notes::add)
          .passes(module);
    }
  }

  @ParameterizedTest
  @CsvSource({"PASSED, true", "SKIPPED, true", "FAILURE, false", "ERROR, false"})
  void oneFailedTestFailsTheRun(Outcome outcome, boolean passes) throws IOException {
    assertThat(passes(Rules.NONE, 1, Outcome.PASSED, outcome)).isEqualTo(passes);
  }

  @Test
  void aBuildThatIgnoresFailuresPassesAndSaysSo() throws IOException {
    Rules ignoring =
        new Rules(OptionalInt.empty(), Optional.empty(), false, false, /* ignoresFailures= */ true);

    assertThat(passes(ignoring, 1, Outcome.FAILURE)).isTrue();
    assertThat(notes).singleElement().asString().contains("testFailureIgnore");
  }

  @Test
  void havingNoTestsFailsOnlyABuildThatNeedsSome() throws IOException {
    Rules needing =
        new Rules(OptionalInt.empty(), Optional.empty(), false, /* needsTests= */ true, false);

    assertThat(passes(Rules.NONE, 1)).isTrue();
    assertThat(passes(needing, 1)).isFalse();
  }

  @Test
  void aClassThatOutlastsTheForksTimeoutFailsThoughItsTestsPass() throws IOException {
    Rules twoSeconds =
        new Rules(OptionalInt.empty(), Optional.of(Duration.ofSeconds(2)), false, false, false);

    assertThat(passes(twoSeconds, 1999, Outcome.PASSED)).isTrue();
    assertThat(passes(twoSeconds, 2000, Outcome.PASSED)).isFalse();
  }
}
