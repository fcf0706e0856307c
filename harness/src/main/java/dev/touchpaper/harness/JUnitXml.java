package dev.touchpaper.harness;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Reads the report format that JUnit and ScalaTest both write. */
final class JUnitXml {
  private JUnitXml() {}

  /** Returns the verdict of each {@code class#test} in the folder's reports. */
  static SortedMap<String, Verdict> verdicts(Path folder) throws IOException {
    SortedMap<String, Verdict> verdicts = new TreeMap<>();
    try (DirectoryStream<Path> reports = Files.newDirectoryStream(folder, "TEST-*.xml")) {
      for (Path report : reports) {
        NodeList tests = parse(report).getElementsByTagName("testcase");
        for (int i = 0; i < tests.getLength(); i++) {
          Element test = (Element) tests.item(i);
          String name = test.getAttribute("classname") + "#" + test.getAttribute("name");
          // Names need not be unique, and one test must not hide another's verdict.
          String key = name;
          for (int repeat = 2; verdicts.containsKey(key); repeat++) {
            key = name + " (" + repeat + ")";
          }
          verdicts.put(key, verdict(test));
        }
      }
    }
    return verdicts;
  }

  private static Verdict verdict(Element test) {
    if (has(test, "failure") || has(test, "error")) {
      return Verdict.FAILED;
    }
    return has(test, "skipped") ? Verdict.SKIPPED : Verdict.PASSED;
  }

  private static boolean has(Element test, String child) {
    return test.getElementsByTagName(child).getLength() > 0;
  }

  private static Document parse(Path report) throws IOException {
    try {
      return DocumentBuilderFactory.newDefaultInstance()
          .newDocumentBuilder()
          .parse(report.toFile());
    } catch (ParserConfigurationException | SAXException e) {
      throw new IOException("Cannot read the test report " + report, e);
    }
  }
}
