package dev.touchpaper.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.report.ReportFolder;
import dev.touchpaper.runner.plan.Timings;
import dev.touchpaper.runner.state.History;
import dev.touchpaper.runner.state.ProjectState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens what release 0.1.0 wrote as it ran two classes of {@code examples/wasteful}. */
class StoredFormatsTest {
  private static final String EXPORT = "com.example.wasteful.ExportTest";
  private static final String TIME_ZONE = "com.example.wasteful.TimeZoneTest";

  /** The records are filed under the project's path. It need not exist. */
  private static final Path PROJECT = Path.of("/tmp/wasteful");

  private Path stored;

  @BeforeEach
  void copy(@TempDir Path scratch) throws IOException {
    SampleProject copy = new SampleProject(Checkout.BENCH.checkout(), scratch);
    copy.copy(Path.of("src/test/resources/written-by-0.1.0"), "");
    stored = copy.folder();
  }

  @Test
  void theTimingsFileReadsWholeAndIsWrittenAlike() throws IOException {
    Map<String, Long> millis = Timings.read(stored.resolve("timings.txt"));
    Timings.write(stored.resolve("again.txt"), millis);

    assertThat(millis).isEqualTo(Map.of(EXPORT, 10196L, TIME_ZONE, 643L));
    assertThat(stored.resolve("again.txt")).hasSameTextualContentAs(stored.resolve("timings.txt"));
  }

  @Test
  void theRunnersRecordsOpenButJustifyNoSkip() throws IOException {
    CacheFolder cache = CacheFolder.in(stored.resolve("cache"));
    cache.purgeUnencrypted();
    cache.trim();

    try (ProjectState state = new ProjectState(cache, PROJECT, note -> {})) {
      History history = new History(state, PROJECT);
      assertThat(history.millis(EXPORT)).contains(10196L);
      assertThat(history.pathsUsedBy(EXPORT))
          .contains(PROJECT.resolve("target/classes/com/example/wasteful/Sales.class"));
      // That release did not watch for everything that this one does.
      assertThat(history.standing(TIME_ZONE, "", "", Map.of()).reasonToRun())
          .contains("its record is from another version of Touchpaper");
    }
    assertThat(cache.resolve("bytecode", "")).as("code that was stored in clear").doesNotExist();
  }

  @Test
  void theSameEventsGiveAReportWithEveryValueThatItHad() throws IOException {
    Path json = stored.resolve("report/report.json");
    JsonElement before = JsonParser.parseString(Files.readString(json));

    assertThat(new ReportFolder(stored.resolve("report")).write()).isPresent();

    assertHasAllOf(before, JsonParser.parseString(Files.readString(json)));
  }

  /** A later release may add members to an object. */
  private static void assertHasAllOf(JsonElement before, JsonElement now) {
    if (before.isJsonObject()) {
      before
          .getAsJsonObject()
          .asMap()
          .forEach((name, value) -> assertHasAllOf(value, now.getAsJsonObject().get(name)));
    } else if (before.isJsonArray()) {
      assertThat(now.getAsJsonArray()).hasSameSizeAs(before.getAsJsonArray());
      for (int i = 0; i < before.getAsJsonArray().size(); i++) {
        assertHasAllOf(before.getAsJsonArray().get(i), now.getAsJsonArray().get(i));
      }
    } else {
      assertThat(now).isEqualTo(before);
    }
  }
}
