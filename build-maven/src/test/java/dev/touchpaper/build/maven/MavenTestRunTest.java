package dev.touchpaper.build.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.runner.Request;
import dev.touchpaper.runner.plan.Grain;
import dev.touchpaper.runner.plan.Shard;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavenTestRunTest {
  @TempDir Path project;

  private List<String> command(String names, List<String> tags, Shard shard) throws IOException {
    Request.Filter filter =
        new Request.Filter(
            names, tags, List.of(), Optional.empty(), shard, Optional.empty(), false);
    Request request =
        new Request(
            Settings.DEFAULTS,
            project,
            filter,
            Grain.TEST,
            0,
            false,
            Duration.ZERO,
            Duration.ZERO,
            false,
            Optional.empty(),
            Optional.empty());
    return MavenTestRun.of(new Maven(project, List.of("-Pfast")), request, "it must").command();
  }

  @Test
  void theFiltersBecomeSurefiresProperties() throws IOException {
    assertThat(command("ATest#b", List.of("x", "y"), Shard.WHOLE))
        .endsWith("-B", "-Pfast", "test", "-Dtest=ATest#b", "-Dgroups=(x|y)");
  }

  @Test
  void aShardIsRefusedSinceEachWouldRunEveryTest() {
    assertThatThrownBy(() -> command("", List.of(), Shard.parse("1/2")))
        .hasMessage("only Maven can run these tests, and it has no shards: it must");
  }
}
