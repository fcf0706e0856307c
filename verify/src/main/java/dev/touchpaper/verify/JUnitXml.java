package dev.touchpaper.verify;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads the report format that Surefire, Gradle, sbt, ScalaTest and pytest all write. */
public final class JUnitXml {
  private static final Set<String> ROOTS = Set.of("testsuite", "testsuites");

  private JUnitXml() {}

  /** The XML files under a folder, outside hidden folders, with the times that they changed. */
  public static SortedMap<Path, FileTime> filesUnder(Path folder) throws IOException {
    SortedMap<Path, FileTime> files = new TreeMap<>();
    Files.walkFileTree(
        folder.toRealPath(),
        new SimpleFileVisitor<>() {
          private boolean top = true;

          @Override
          public FileVisitResult preVisitDirectory(Path each, BasicFileAttributes attributes) {
            boolean hidden = !top && String.valueOf(each.getFileName()).startsWith(".");
            top = false;
            return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (file.toString().endsWith(".xml")) {
              files.put(file, attributes.lastModifiedTime());
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        });
    return files;
  }

  /**
   * The verdict of each {@code class#test}. Files that are other XML, or none, are passed over.
   *
   * @throws IOException if a report breaks off, so that verdicts would be missing
   */
  public static SortedMap<String, Verdict> verdicts(Collection<Path> files) throws IOException {
    SortedMap<String, Verdict> verdicts = new TreeMap<>();
    for (Path file : files) {
      read(file, xml -> readTests(xml, verdicts));
    }
    return verdicts;
  }

  /** The properties that a report lists. Surefire and ScalaTest list those of the tests' JVM. */
  static Map<String, String> properties(Path file) throws IOException {
    Map<String, String> properties = new HashMap<>();
    read(
        file,
        xml -> {
          while (xml.hasNext()) {
            xml.next();
            if (xml.isStartElement() && xml.getLocalName().equals("property")) {
              properties.put(attribute(xml, "name"), attribute(xml, "value"));
            }
          }
        });
    return properties;
  }

  private interface Reading {
    void from(XMLStreamReader report) throws XMLStreamException;
  }

  private static void read(Path file, Reading reading) throws IOException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      XMLStreamReader xml = openReport(factory, in);
      if (xml != null) {
        reading.from(xml);
      }
    } catch (XMLStreamException e) {
      throw new IOException("cannot read the test report " + file + ": " + e.getMessage(), e);
    }
  }

  private static String attribute(XMLStreamReader xml, String name) {
    return Objects.toString(xml.getAttributeValue(null, name), "");
  }

  private static @Nullable XMLStreamReader openReport(XMLInputFactory factory, InputStream in) {
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(in);
      while (!xml.isStartElement()) {
        xml.next();
      }
      return ROOTS.contains(xml.getLocalName()) ? xml : null;
    } catch (XMLStreamException notXml) {
      return null;
    }
  }

  private static void readTests(XMLStreamReader xml, Map<String, Verdict> verdicts)
      throws XMLStreamException {
    String test = null;
    while (xml.hasNext()) {
      xml.next();
      String element = xml.isStartElement() ? xml.getLocalName() : "";
      if (element.equals("testcase")) {
        String name = attribute(xml, "classname") + "#" + attribute(xml, "name");
        // Names need not be unique, and one test must not hide another's verdict.
        test = name;
        for (int repeat = 2; verdicts.containsKey(test); repeat++) {
          test = name + " (" + repeat + ")";
        }
        verdicts.put(test, Verdict.PASSED);
      } else if (xml.isEndElement() && xml.getLocalName().equals("testcase")) {
        test = null;
      } else if (test != null && (element.equals("failure") || element.equals("error"))) {
        verdicts.put(test, Verdict.FAILED);
      } else if (test != null && element.equals("skipped")) {
        verdicts.replace(test, Verdict.PASSED, Verdict.SKIPPED);
      } else if (test != null && (element.equals("flakyFailure") || element.equals("flakyError"))) {
        verdicts.replace(test, Verdict.PASSED, Verdict.PASSED_ON_A_RERUN);
      }
    }
  }
}
