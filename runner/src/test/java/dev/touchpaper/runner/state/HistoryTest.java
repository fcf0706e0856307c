package dev.touchpaper.runner.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.cache.Key;
import dev.touchpaper.daemon.usage.Use;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
  @TempDir Path project;
  @TempDir Path cache;

  @Test
  void aRecordOfTheFirstReleaseOpensButJustifiesNoSkip() throws IOException {
    Path data = project.resolve("data.csv");
    String fingerprint = Use.fingerprint("f" + data, Map.of());
    try (ProjectState state = new ProjectState(CacheFolder.in(cache), project, note -> {})) {
      state.write("history", Map.of("millis ATest", "40"));
      state.write(
          "uses-" + new Key().add("ATest"),
          Map.of("setup", "same", "filter", "", " f" + data, fingerprint));
      History history = new History(state, project);

      assertThat(history.millis("ATest")).contains(40L);
      assertThat(history.pathsUsedBy("ATest")).containsExactly(data);
      assertThat(history.reasonToRun("ATest", "same", "", Map.of()))
          .contains("its record is from another version of Touchpaper");

      history.setPassed("ATest", "same", "", Map.of("f" + data, fingerprint));
      assertThat(history.reasonToRun("ATest", "same", "", Map.of())).isEmpty();
    }
  }
}
