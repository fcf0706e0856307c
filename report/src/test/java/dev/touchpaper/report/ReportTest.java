package dev.touchpaper.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.touchpaper.report.advice.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @TempDir Path folder;

  @Test
  void countsEachInstantOfATestOnce() throws IOException {
    Report report =
        new Events("1")
            .test("totals", 0, 20)
            .add("session", 1, 4)
            .add("context", 2, 3)
            .add("action", 5, 15, "query", "0")
            .add("planning", 5, 6)
            .add("stage", 7, 11, "query", "0")
            .add("stage", 9, 13, "query", "0")
            .report(folder);

    assertThat(report.tests())
        .extracting(Report.Test::time)
        .containsExactly(new Report.Time(20, 3, 4, 6, 7));
  }

  @Test
  void theTimeBeforeASuitesTestsIsOneRow() throws IOException {
    Report report =
        new Events("1").add("context", 1, 3).test("a", 4, 5).test("b", 7, 7.5).report(folder);

    assertThat(report.tests())
        .extracting(Report.Test::title, Report.Test::time)
        .containsExactly(
            tuple("SalesTest (set-up)", new Report.Time(6, 3, 0, 0, 3)),
            tuple("SalesTest a", new Report.Time(1, 0, 0, 0, 1)),
            tuple("SalesTest b", new Report.Time(0.5, 0, 0, 0, 0.5)));
  }

  @Test
  void testsThatRunTogetherGetTheWorkOfTheirOwnThreads() throws IOException {
    Report report =
        new Events("1")
            .test("first", 0, 9, "thread", 1)
            .test("second", 1, 9, "thread", 2)
            .add("action", 2, 6, "thread", 1, "query", "0")
            .add("stage", 3, 5, "query", "0", "tasks", 4)
            .report(folder);

    assertThat(report.tests())
        .extracting(Report.Test::name, Report.Test::tasks)
        .containsExactly(tuple("first", 4), tuple("second", 0));
  }

  @Test
  void anotherProcessOfTheWorkerSuppliesTestsAndLines() throws IOException {
    new Events("gw0")
        .test("test_totals", 1, 9, "suite", "test_sales.py")
        .add("line", 2, 2, "lines", List.of("sales.py:3"))
        .add("line", 4, 4, "lines", List.of("sales.py:12", "test_sales.py:7"))
        .add("line", 8, 8, "lines", List.of("sales.py:20"))
        .writeTo(folder);
    new Events("gw1").test("test_other", 4, 8).writeTo(folder);

    Report report = new Events("gw0").add("action", 5, 7, "name", "showString").report(folder);

    assertThat(report.workers()).extracting(Report.Lane::name).containsExactly("gw0", "gw1");
    assertThat(report.findings())
        .extracting(Finding::line, Finding::seconds, Finding::related, Finding::tests)
        .containsExactly(
            tuple(
                "sales.py:12",
                2.0,
                List.of("test_sales.py:7"),
                List.of("test_sales.py test_totals")));
  }

  @Test
  void findingsAreAddedUpByLineAcrossWorkersAndRanked() throws IOException {
    List<String> helper = List.of("Base.java:5");
    new Events("1")
        .test("a", 0, 9)
        .add("action", 1, 3, "name", "show", "lines", helper)
        .writeTo(folder);

    Report report =
        new Events("2")
            .test("b", 0, 9)
            .add("action", 1, 4, "name", "show", "lines", List.of("Sales.java:9"))
            .add("action", 5, 7, "name", "show", "lines", helper)
            .report(folder);

    assertThat(report.findings())
        .extracting(Finding::line, Finding::seconds, Finding::times)
        .containsExactly(tuple("Base.java:5", 4.0, 2), tuple("Sales.java:9", 3.0, 1));
  }

  @Test
  void aRepeatCostsNoMoreThanTheQuickestActionThatMadeIt() throws IOException {
    Report report =
        new Events("1")
            .test("a", 0, 20)
            .add("action", 1, 9, "query", "0", "results", List.of("Sort b", "Join a"))
            .add("stage", 1, 9, "query", "0")
            .add("action", 10, 13, "query", "1", "results", List.of("Sort b", "Join a"))
            .add("stage", 11, 13, "query", "1")
            .add("action", 14, 19, "query", "2", "results", List.of("Join a"))
            .add("stage", 14, 19, "query", "2")
            .report(folder);

    assertThat(report.findings())
        .extracting(Finding::problem, Finding::seconds)
        .containsExactly(tuple("3 actions each compute the same Join.", 4.0));
  }

  @Test
  void anEndToEndTestMayHandleManyRows() throws IOException {
    Report report =
        new Events("1")
            .test("unit", 0, 3, "tier", "unit")
            .test("whole", 3, 6, "tier", "e2e")
            .add("action", 1, 2, "query", "0")
            .add("stage", 1, 2, "query", "0", "rows", 5_000_000)
            .add("action", 4, 5, "query", "1")
            .add("stage", 4, 5, "query", "1", "rows", 5_000_000)
            .report(folder);

    assertThat(report.findings()).flatExtracting(Finding::tests).containsExactly("SalesTest unit");
  }

  @Test
  void manyTasksAreNoWasteIfTheirRowsWereNotCounted() throws IOException {
    Report report =
        new Events("1")
            .test("a", 0, 3)
            .add("action", 1, 2)
            .add("stage", 1, 2, "tasks", 100)
            .report(folder);

    assertThat(report.findings()).isEmpty();
  }

  @Test
  void aDamagedLineIsNamedAndTheRestIsUsed() throws IOException {
    Report report =
        new Events("1")
            .raw("{\"event\":\"from a later version\"}")
            .raw("{\"event\":\"test\",\"name\":null}")
            .test("a", 0, 1)
            .raw("{\"event\":\"test\",\"sta")
            .report(folder);

    assertThat(report.tests()).extracting(Report.Test::name).containsExactly("a");
    assertThat(report.problems())
        .singleElement()
        .asString()
        .endsWith("a line that is not an event");
  }
}
