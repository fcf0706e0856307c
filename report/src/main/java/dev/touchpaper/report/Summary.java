package dev.touchpaper.report;

import dev.touchpaper.report.advice.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The report in a few lines, for a terminal. */
final class Summary {
  private static final int MOST_TESTS = 3;
  private static final int MOST_FINDINGS = 5;

  private final List<String> lines = new ArrayList<>();

  private Summary() {}

  static String of(Report report, Path page) {
    Summary summary = new Summary();
    summary.addTimes(report);
    summary.addFindings(report.findings());
    report.problems().forEach(problem -> summary.add("Incomplete: %s", problem));
    summary.add("Report: %s", page);
    return String.join(System.lineSeparator(), summary.lines);
  }

  private void addTimes(Report report) {
    List<Report.Test> tests = report.tests().stream().filter(Report.Test::isTest).toList();
    Report.Time time = report.time();
    add(
        "%s on %s: start-up %.1f s, planning %.1f s, execution %.1f s, own code %.1f s",
        count(tests.size(), "test"),
        count(report.workers().size(), "worker"),
        time.startup(),
        time.planning(),
        time.execution(),
        time.own());
    if (!tests.isEmpty()) {
      add("Slowest:");
    }
    tests.stream()
        .limit(MOST_TESTS)
        .forEach(test -> add("%8.2f s  %s", test.time().total(), test.title()));
  }

  private void addFindings(List<Finding> findings) {
    if (findings.isEmpty()) {
      add("No findings.");
      return;
    }
    add(
        findings.size() > MOST_FINDINGS ? "%s, of which the costliest:" : "%s:",
        count(findings.size(), "finding"));
    for (Finding finding : findings.subList(0, Math.min(MOST_FINDINGS, findings.size()))) {
      String place = finding.line().isEmpty() ? finding.tests().get(0) : finding.line();
      add("%8.2f s  %s  %s", finding.seconds(), place, finding.problem());
      add("%10s  %s", "", finding.fix());
    }
  }

  /** A test's name may hold a terminal's control characters. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more dependency.
  private void add(String format, Object... arguments) {
    lines.add(String.format(Locale.ROOT, format, arguments).replaceAll("\\p{Cc}", " "));
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
