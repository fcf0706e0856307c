package dev.touchpaper.runner.report;

import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.Outcome;
import dev.touchpaper.runner.run.ClassRun;
import dev.touchpaper.runner.run.Dispatch;
import dev.touchpaper.runner.run.Progress;
import java.io.PrintStream;
import java.util.List;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Prints a line for each class, and its failures. On a terminal it also shows what is running. */
public final class Terminal implements Progress {
  private static final String ERASE_LINE = "\r\u001b[K";
  private static final int LIVE_WIDTH = 78;
  private static final int LINES_OF_TRACE = 60;

  /** Where a test's own frames end, and each is one that the user did not write. */
  private static final Pattern MACHINERY =
      Pattern.compile(
          "\\s+at (org\\.junit\\.|org\\.scalatest\\.|dev\\.touchpaper\\.daemon\\."
              + "|java\\.base/(jdk\\.internal\\.reflect|java\\.lang\\.reflect|java\\.util\\.(stream|ArrayList|Iterator|Spliterators))).*");

  private final PrintStream out;
  private final boolean live;
  private final SortedMap<Integer, String> running = new TreeMap<>();

  private int tests;
  private int failures;

  public Terminal(PrintStream out, boolean live) {
    this.out = out;
    this.live = live;
  }

  @Override
  public synchronized void note(String text) {
    out.println((live ? ERASE_LINE : "") + text);
    showRunning();
  }

  @Override
  public synchronized void started(int slot, String test) {
    running.put(slot, test.substring(test.lastIndexOf('.', test.indexOf('#')) + 1));
    running.values().remove("");
    showRunning();
  }

  private void showRunning() {
    if (live) {
      String line =
          tests + " done, " + failures + " failed: " + String.join(", ", running.values());
      line = line.substring(0, Math.min(line.length(), LIVE_WIDTH)).replaceAll("\\p{Cntrl}", " ");
      out.print(ERASE_LINE + (running.isEmpty() ? "" : line));
      out.flush();
    }
  }

  @Override
  public synchronized void finished(ClassRun run) {
    if (run.results().isEmpty()) {
      return;
    }
    tests += run.results().size();
    failures += run.count(Outcome::failed);
    StringBuilder text = new StringBuilder();
    run.results().forEach(result -> text.append(result.out()));
    text.append(run.out());
    if (!text.isEmpty() && text.charAt(text.length() - 1) != '\n') {
      text.append('\n');
    }
    text.append(run.failed() ? "FAIL " : "PASS ").append(run.testClass().id());
    text.append(": ").append(counts(List.of(run))).append(" in ").append(seconds(run.millis()));
    for (Message.Result result : run.results()) {
      if (result.outcome().failed()) {
        text.append("\n  ").append(result.isOfClass() ? "the class itself" : result.name());
        result
            .trace()
            .lines()
            .filter(line -> !MACHINERY.matcher(line).matches())
            .limit(LINES_OF_TRACE)
            .forEach(line -> text.append("\n    ").append(line.replace("\t", "  ")));
      }
    }
    note(text.toString());
  }

  public synchronized void summarize(Dispatch.Summary summary, long millis) {
    StringJoiner workers = new StringJoiner(" and ");
    if (summary.warmWorkers() > 0) {
      workers.add(plural(summary.warmWorkers(), "warm worker"));
    }
    if (summary.newWorkers() > 0) {
      workers.add(plural(summary.newWorkers(), "new worker"));
    }
    if (!summary.incomplete().isEmpty()) {
      note("Stopped at a failure, with " + summary.incomplete().size() + " of the classes left");
    }
    if (!summary.engine().isEmpty()) {
      note("Touchpaper: " + summary.engine());
    }
    note("Total: " + counts(summary.runs()) + " in " + seconds(millis) + ", on " + workers);
    tests = 0;
    failures = 0;
  }

  private static String counts(List<ClassRun> runs) {
    int failed = 0;
    int skipped = 0;
    int passed = 0;
    for (ClassRun run : runs) {
      failed += run.count(Outcome::failed);
      skipped += run.count(Outcome.SKIPPED::equals);
      passed += run.count(Outcome.PASSED::equals);
    }
    return passed
        + " passed"
        + (failed > 0 ? ", " + failed + " failed" : "")
        + (skipped > 0 ? ", " + skipped + " skipped" : "");
  }

  private static String plural(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private static String seconds(long millis) {
    long tenths = (millis + 50) / 100;
    return tenths / 10 + "." + tenths % 10 + " s";
  }
}
