package dev.touchpaper.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportFolderTest {
  @TempDir Path folder;

  @Test
  void clearingDeletesEventsAndNothingElse() throws IOException {
    Path events = new Events("1").test("a", 0, 1).writeTo(folder);
    Path notes = Files.writeString(events.resolveSibling("notes.txt"), "mine");
    Path data = Files.writeString(folder.resolve("data.jsonl"), "mine");
    ReportFolder report = new ReportFolder(folder);
    report.write();

    report.clear();

    assertThat(events).doesNotExist();
    assertThat(report.write()).isEmpty();
    assertThat(notes).hasContent("mine");
    assertThat(data).hasContent("mine");
    assertThat(folder.resolve("report.html")).isNotEmptyFile();
  }

  @ParameterizedTest
  @ValueSource(strings = {"report.html", "report.json"})
  void anotherToolsReportIsNotReplaced(String name) throws IOException {
    Path theirs = Files.writeString(folder.resolve(name), "coverage");
    new Events("1").test("a", 0, 1).writeTo(folder);

    assertThatIOException().isThrownBy(new ReportFolder(folder)::clear).withMessageContaining(name);
    assertThatIOException().isThrownBy(new ReportFolder(folder)::write).withMessageContaining(name);
    assertThat(theirs).hasContent("coverage");
  }

  @Test
  void aFileIsNoFolder() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));

    assertThatIOException()
        .isThrownBy(new ReportFolder(file)::clear)
        .withMessageEndingWith("is a file");
    assertThatIOException()
        .isThrownBy(new ReportFolder(file.resolve("inside"))::clear)
        .withMessageStartingWith("cannot write a report in ");
  }

  @Test
  void theSummaryIsShortAndHasNoControlCharacters() throws IOException {
    new Events("1").test("red\u001b[31m\nline", 0, 2).writeTo(folder);

    assertThat(new ReportFolder(folder).write().orElseThrow().lines())
        .containsExactly(
            "1 test on 1 worker: start-up 0.0 s, planning 0.0 s, execution 0.0 s, own code 2.0 s",
            "Slowest:",
            "    2.00 s  SalesTest red [31m line",
            "No findings.",
            "Report: " + folder.resolve("report.html"));
  }
}
