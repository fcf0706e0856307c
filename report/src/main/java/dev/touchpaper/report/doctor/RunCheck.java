package dev.touchpaper.report.doctor;

import dev.touchpaper.core.status.StatusFile;
import dev.touchpaper.core.status.StatusFile.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Looks at what the JVMs of one verbose run said. */
public record RunCheck(StatusFile status) {
  /** Queries that took less than this in all are not worth a change to the tests. */
  private static final Duration WORTH_MENTIONING = Duration.ofSeconds(1);

  public List<Diagnosis> diagnoses() throws IOException {
    List<Diagnosis> found = new ArrayList<>();
    for (String reason : status.of(Kind.STOOD_ASIDE)) {
      found.add(Remedies.forNote("the tests ran on plain Spark, because " + reason));
    }
    if (found.isEmpty() && status.of(Kind.RAN).isEmpty()) {
      found.add(
          new Diagnosis(
              "no JVM under the command started a local Spark with the engine",
              "Use a local master and Java 17 or later, and let JAVA_TOOL_OPTIONS and the"
                  + " TOUCHPAPER_ variables through to the tests. A build may also have skipped"
                  + " them: Gradle needs cleanTest, and a server that is running must be stopped."));
    }
    for (String note : status.of(Kind.NOTED)) {
      if (!note.startsWith("varied by ")) {
        found.add(Remedies.forNote(note));
      }
    }
    found.addAll(executedQueries());
    return found;
  }

  /** The costliest reason first, and only those that the project can do something about. */
  private List<Diagnosis> executedQueries() throws IOException {
    Map<String, Duration> costs = new TreeMap<>();
    for (String query : status.of(Kind.EXECUTED)) {
      String[] nanosAndReason = query.split(" ", 2);
      Duration time = Duration.ofNanos(Long.parseLong(nanosAndReason[0]));
      costs.merge(nanosAndReason[1], time, Duration::plus);
    }
    return costs.entrySet().stream()
        .filter(cost -> cost.getValue().compareTo(WORTH_MENTIONING) >= 0)
        .sorted(Map.Entry.<String, Duration>comparingByValue().reversed())
        .flatMap(cost -> Remedies.forExecuting(cost.getKey(), cost.getValue()).stream())
        .toList();
  }
}
