package dev.touchpaper.runner.report;

import dev.touchpaper.runner.protocol.Message;
import dev.touchpaper.runner.protocol.Outcome;
import dev.touchpaper.runner.run.ClassRun;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a class's results as Surefire would. */
public final class XmlReport {
  /** What XML cannot hold, even escaped. Tests do print such things. */
  private static final Pattern FORBIDDEN =
      Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

  private final XMLStreamWriter xml;

  private XmlReport(XMLStreamWriter xml) {
    this.xml = xml;
  }

  public static void write(ClassRun run, Path folder) throws IOException {
    Path file = Files.createDirectories(folder).resolve("TEST-" + run.testClass().name() + ".xml");
    try (Writer out = Files.newBufferedWriter(file)) {
      new XmlReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out)).suite(run);
    } catch (XMLStreamException e) {
      throw new IOException("cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  private void suite(ClassRun run) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    start("testsuite", "name", run.testClass().name(), "time", seconds(run.millis()));
    xml.writeAttribute("tests", String.valueOf(run.results().size()));
    xml.writeAttribute("errors", String.valueOf(run.count(Outcome.ERROR::equals)));
    xml.writeAttribute("skipped", String.valueOf(run.count(Outcome.SKIPPED::equals)));
    xml.writeAttribute("failures", String.valueOf(run.count(Outcome.FAILURE::equals)));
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
      xml.writeEndElement();
    }
    xml.writeCharacters("\n");
    xml.writeEndDocument();
    xml.flush();
  }

  private void element(String text, String name, String... attributes) throws XMLStreamException {
    start(name, attributes);
    xml.writeCharacters(allowed(text));
    xml.writeEndElement();
  }

  private void start(String name, String... attributes) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(name);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i], allowed(attributes[i + 1]));
    }
  }

  private static String allowed(String text) {
    return FORBIDDEN.matcher(text).replaceAll("\uFFFD");
  }

  private static String seconds(long millis) {
    return BigDecimal.valueOf(millis, 3).toPlainString();
  }
}
