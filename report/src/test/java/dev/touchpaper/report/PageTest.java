package dev.touchpaper.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
  private static final String MARKUP = "</script><b id=made>/*script*/ &amp;";

  @TempDir Path folder;

  @BeforeEach
  void reportTenThousandTests() throws IOException {
    Events events =
        new Events(MARKUP)
            .test(MARKUP, 0, 5)
            .add("action", 1, 2, "name", "show", "lines", List.of(MARKUP));
    for (int i = 1; i < 10_000; i++) {
      events.test("test" + i, 4 + i, 5 + i);
    }
    events.report(folder);
  }

  @Test
  void namesCannotEndTheirElementAndNothingIsLoaded() {
    assertThat(folder.resolve("report.html"))
        .content()
        .doesNotContain("<b id=made>", "src=", "href=", "url(");
  }

  @Test
  void aBrowserShowsNamesAsTextAndMakesFewRows() throws Exception {
    String page = render();
    String shown = "&lt;/script&gt;&lt;b id=made&gt;/*script*/ &amp;amp;";

    assertThat(page)
        .contains("10,000 tests on 1 worker", "Show more (9975 left)")
        .contains(">SalesTest " + shown + "</td>", ">" + shown + "</code>")
        .containsPattern("<canvas [^>]*width=") // The script's last step.
        .doesNotContain("<b id=\"made\"");
    assertThat(page.split("<tr", -1)).hasSizeLessThan(40);
  }

  private String render() throws IOException, InterruptedException {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(entry -> Path.of(entry, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(chromium.isPresent(), "chromium is not on the PATH");
    List<String> command =
        new ArrayList<>(
            List.of(
                chromium.get().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                folder.resolve("report.html").toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox"); // Without it, Chromium does not start as root.
    }
    Path dom = folder.resolve("dom.html");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(browser.waitFor(2, TimeUnit.MINUTES)).as("Chromium ends").isTrue();
    } finally {
      browser.destroy();
    }
    return Files.readString(dom);
  }
}
