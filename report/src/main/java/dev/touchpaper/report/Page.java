package dev.touchpaper.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;

/** The report as one HTML file that loads nothing else. */
final class Page {
  private Page() {}

  /**
   * @param json with {@code <} escaped, as Gson does by default, so that it cannot end its element
   */
  static String of(String json) throws IOException {
    // The data goes in last, so that nothing in it is taken for a placeholder.
    return resource("page.html")
        .replace("/*style*/", resource("page.css"))
        .replace("/*script*/", resource("page.js"))
        .replace("/*data*/", json);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
