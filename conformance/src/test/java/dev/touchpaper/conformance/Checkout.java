package dev.touchpaper.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.harness.Command;
import dev.touchpaper.harness.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** The checkout under test, as built by the modules before this one. */
final class Checkout {
  static final Workbench BENCH = new Workbench(Path.of(".."));
  static final Duration TIMEOUT = Duration.ofMinutes(8);

  /** Marks a test that takes minutes, and runs only with {@code bin/check --long}. */
  static final String LONG = "long";

  /** With an archive of the user's own, the engine spends no time on making one. */
  static final String OWN_ARCHIVE =
      "-XX:SharedArchiveFile="
          + Path.of(System.getProperty("java.home"), "lib", "server", "classes.jsa");

  private Checkout() {}

  static Execution touchpaper(Path folder, String... arguments) throws Exception {
    return touchpaper(folder, Map.of(), arguments);
  }

  static Execution touchpaper(Path folder, Map<String, String> environment, String... arguments)
      throws Exception {
    List<String> line = new ArrayList<>(List.of(BENCH.launcher().toString()));
    line.addAll(List.of(arguments));
    return new Command(line, environment).run(folder, TIMEOUT);
  }

  /** Runs one of the JDK's tools, such as {@code javac}, in this JVM. */
  static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  static String stdout(Execution execution) throws IOException {
    return Files.readString(execution.stdout());
  }

  /** Whether a file of any kind has this ASCII text in it. */
  static boolean holds(Path file, String text) {
    return contentOf(file.toFile(), ISO_8859_1).contains(text);
  }

  /** How often the shortcut ran, by the closing line. */
  static int runs(Shortcut shortcut, Execution execution) throws IOException {
    Matcher count =
        Pattern.compile(shortcut.id() + "=(\\d+)").matcher(Comparison.closingLine(execution));
    assertThat(count.find()).as(Comparison.closingLine(execution)).isTrue();
    return Integer.parseInt(count.group(1));
  }
}
