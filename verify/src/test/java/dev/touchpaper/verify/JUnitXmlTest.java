package dev.touchpaper.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JUnitXmlTest {
  @TempDir Path folder;

  private Map<String, Verdict> verdicts() throws IOException {
    return JUnitXml.verdicts(JUnitXml.filesUnder(folder).keySet());
  }

  @Test
  void readsEachKindOfVerdictAndPassesOverOtherFiles() throws IOException {
    Files.writeString(folder.resolve("pom.xml"), "<project><testcase name='no'/></project>");
    Files.writeString(folder.resolve("fixture.xml"), "not XML at all");
    Files.writeString(
        Files.createDirectory(folder.resolve("reports")).resolve("any name.xml"),
        """
        <testsuites><testsuite>
          <testcase classname="A" name="twice"/>
          <testcase classname="A" name="twice"><failure/></testcase>
          <testcase classname="A" name="broken"><error/><skipped/></testcase>
          <testcase classname="A" name="off"><skipped/></testcase>
          <testcase classname="A" name="retried"><flakyFailure/></testcase>
          <error>of the suite</error>
        </testsuite></testsuites>
        """);

    assertThat(verdicts())
        .isEqualTo(
            Map.of(
                "A#twice",
                Verdict.PASSED,
                "A#twice (2)",
                Verdict.FAILED,
                "A#broken",
                Verdict.FAILED,
                "A#off",
                Verdict.SKIPPED,
                "A#retried",
                Verdict.PASSED_ON_A_RERUN));
  }

  @Test
  void aReportThatBreaksOffIsAnError() throws IOException {
    Files.writeString(folder.resolve("TEST-A.xml"), "<testsuite><testcase name='a'/><testc");

    assertThatThrownBy(this::verdicts).hasMessageContaining("TEST-A.xml");
  }
}
