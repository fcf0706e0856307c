package dev.touchpaper.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.report.advice.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The user can do nothing about how the test kit calls Spark. */
class KitCallsTest {
  private static final List<String> JOIN = List.of("Join 1");

  @Test
  void onlyTheUsersPersistIsAFinding(@TempDir Path folder) throws IOException {
    Events events =
        new Events("1")
            .test("stores", 1, 9)
            .add("line", 2, 2, "lines", List.of(), "kit", true)
            .add("persist", 3, 3, "id", "kits")
            .add("line", 4, 4, "lines", List.of("test_sales.py:7"))
            .add("persist", 5, 5, "id", "users");

    assertThat(events.report(folder).findings())
        .extracting(Finding::line)
        .containsExactly("test_sales.py:7");
  }

  @Test
  void theActionsOfOneAssertionAreNoRepeat(@TempDir Path folder) throws IOException {
    Events events = new Events("1").test("once", 1, 5).test("twice", 5, 9);
    assertion(events, 2, "Sales.java:1");
    assertion(events, 3, "Sales.java:1");
    assertion(events, 6, "Sales.java:2");
    assertion(events, 7, "Sales.java:3");

    assertThat(events.report(folder).findings())
        .extracting(Finding::line)
        .containsExactly("Sales.java:2");
  }

  private static void assertion(Events events, int start, String line) {
    events.add("action", start, start + 0.5, "kit", true, "lines", List.of(line), "results", JOIN);
  }
}
