package dev.touchpaper.report.doctor;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The fix for each reason that the engine gives, by a phrase of that reason. */
final class Remedies {
  record Remedy(String phrase, String fix) {}

  private static final String NO_RESTART = " The JVM cannot be restarted with it.";

  /** The first that fits applies. */
  static final List<Remedy> FOR_NOTES =
      List.of(
          new Remedy(
              " and the engine knows ", "Use one of those Spark lines, or a later Touchpaper."),
          new Remedy(" is sealed, ", "Test against Spark's own jars, or do not seal this one."),
          new Remedy(
              " was loaded before the engine",
              "Add the Maven plugin, or use touchpaper run, so that the engine comes first."),
          new Remedy(" cannot be written", "Name a folder that can be, with the cache option."),
          new Remedy("damaged files in the cache", "None is needed: they have been replaced."),
          new Remedy(
              "it needs Java 17, or 21", "Run the tests on such a JDK and, on Windows, under WSL."),
          new Remedy(
              "Spark is not on the system class path",
              "Fork the tests. In sbt, set Test / fork := true. In Surefire, leave out forkCount=0"
                  + " and useSystemClassLoader=false."),
          new Remedy(
              "another agent has started before it",
              "Put the engine's -javaagent first, as touchpaper run and the Maven plugin do."),
          new Remedy(
              "an archive has not been tried beside ",
              "Attach that agent only in the runs that need it."),
          new Remedy(
              "the JVM has its own -Xshare or archive flag",
              "Remove -Xshare:off or -XX:SharedArchiveFile from the tests' JVM flags."),
          new Remedy("the JVM has ", "Pass that flag only in the runs that need it." + NO_RESTART),
          new Remedy("the jar's manifest has ", "Give that as a JVM flag instead." + NO_RESTART),
          new Remedy(
              "both the project and a library have ",
              "Rename the project's class, or move it into a released jar."),
          new Remedy(
              "the JVM's command line cannot be read",
              "Name the main class on the command line, and not in an argument file."),
          new Remedy("a file of options, such as a pipe", "Put the options in an ordinary file."),
          new Remedy("an option is not in the locale's encoding", "Set LC_ALL=C.UTF-8."));

  static final List<Remedy> FOR_EXECUTING =
      List.of(
          new Remedy("the web UI", "Leave spark.ui.enabled and spark.ui.port unset in tests."),
          new Remedy(
              "a listener, ",
              "Add the listener, or spark.eventLog.enabled, only in the tests that check it."),
          new Remedy("a log appender", "Add the appender only in the tests that read the log."),
          new Remedy("a job group or tag", "Clear the job group once its jobs have run."),
          new Remedy(
              "a rule that is not Spark's",
              "Give that extension only to the sessions of the tests that need it."),
          new Remedy(
              "a test that reads the status of jobs",
              "Run the tests that read the status tracker last, or on a context of their own."));

  private Remedies() {}

  static Diagnosis forNote(String note) {
    String otherwise =
        "If this is an unmodified release of Spark, report this line as a fault of Touchpaper's.";
    return new Diagnosis(note, fixAmong(FOR_NOTES, note).orElse(otherwise));
  }

  /** Empty where the query itself, as with a UDF, is why its result cannot be reused. */
  static Optional<Diagnosis> forExecuting(String reason, Duration time) {
    String problem =
        String.format(
            Locale.ROOT,
            "queries that took %.1f s cannot be reused, because of %s",
            time.toMillis() / 1000.0,
            reason);
    return fixAmong(FOR_EXECUTING, reason).map(fix -> new Diagnosis(problem, fix));
  }

  private static Optional<String> fixAmong(List<Remedy> remedies, String reason) {
    return remedies.stream()
        .filter(remedy -> reason.contains(remedy.phrase()))
        .map(Remedy::fix)
        .findFirst();
  }
}
