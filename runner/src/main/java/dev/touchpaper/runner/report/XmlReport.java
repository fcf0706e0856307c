package dev.touchpaper.runner.report;

import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.Outcome;
import dev.touchpaper.runner.run.ClassRun;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Writes a class's results as Surefire would. */
public final class XmlReport {
  /** What XML cannot hold, even escaped. Tests do print such things. */
  private static final Pattern FORBIDDEN =
      Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

  /** A parser turns these into spaces in an attribute, and the JDK's stream writer lets it. */
  private static final Pattern SPECIAL_IN_ATTRIBUTE = Pattern.compile("[&<>\"\\t\\n\\r]");

  private static final Pattern SPECIAL_IN_TEXT = Pattern.compile("[&<>\\r]");

  private final Writer xml;

  private XmlReport(Writer xml) {
    this.xml = xml;
  }

  public static void write(ClassRun run, Path folder) throws IOException {
    Path file = Files.createDirectories(folder).resolve("TEST-" + run.testClass().name() + ".xml");
    try (Writer out = Files.newBufferedWriter(file)) {
      new XmlReport(out).suite(run);
    }
  }

  private void suite(ClassRun run) throws IOException {
    xml.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    start(
        "testsuite",
        "name",
        run.testClass().name(),
        "time",
        seconds(run.millis()),
        "tests",
        String.valueOf(run.results().size()),
        "errors",
        String.valueOf(run.count(Outcome.ERROR::equals)),
        "skipped",
        String.valueOf(run.count(Outcome.SKIPPED::equals)),
        "failures",
        String.valueOf(run.count(Outcome.FAILURE::equals)));
    for (Message.Result result : run.results()) {
      start(
          "testcase",
          "name",
          result.name(),
          "classname",
          result.className(),
          "time",
          seconds(result.millis()));
      if (result.outcome() == Outcome.SKIPPED) {
        element("", "skipped", "message", result.message());
      } else if (result.outcome().failed()) {
        String kind = result.outcome() == Outcome.FAILURE ? "failure" : "error";
        element(result.trace(), kind, "message", result.message(), "type", result.type());
      }
      if (!result.out().isEmpty()) {
        element(result.out(), "system-out");
      }
      if (!result.err().isEmpty()) {
        element(result.err(), "system-err");
      }
      xml.write("</testcase>");
    }
    xml.write("\n</testsuite>\n");
  }

  private void element(String text, String name, String... attributes) throws IOException {
    start(name, attributes);
    xml.write(escaped(text, SPECIAL_IN_TEXT) + "</" + name + ">");
  }

  private void start(String name, String... attributes) throws IOException {
    xml.write("\n<" + name);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.write(
          " " + attributes[i] + "=\"" + escaped(attributes[i + 1], SPECIAL_IN_ATTRIBUTE) + "\"");
    }
    xml.write(">");
  }

  private static String escaped(String text, Pattern special) {
    return special
        .matcher(FORBIDDEN.matcher(text).replaceAll("\uFFFD"))
        .replaceAll(found -> "&#" + (int) found.group().charAt(0) + ";");
  }

  private static String seconds(long millis) {
    return BigDecimal.valueOf(millis, 3).toPlainString();
  }
}
