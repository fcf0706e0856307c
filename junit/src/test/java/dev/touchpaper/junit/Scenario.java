package dev.touchpaper.junit;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs test classes through the JUnit Platform, as a build tool would. */
final class Scenario {
  /** So many rows of a fixture go to a file. */
  static final int TOO_MANY_FOR_MEMORY = 10_001;

  /** How many tests passed, and the stack traces of the failures. */
  record Outcome(long passed, String failures) {}

  private Scenario() {}

  static LauncherDiscoveryRequestBuilder of(Class<?>... classes) {
    return LauncherDiscoveryRequestBuilder.request()
        .selectors(Stream.of(classes).map(DiscoverySelectors::selectClass).toList());
  }

  static Outcome passed(long tests) {
    return new Outcome(tests, "");
  }

  static Outcome run(Class<?>... classes) {
    return run(of(classes));
  }

  static Outcome run(LauncherDiscoveryRequestBuilder request) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create().execute(request.build(), listener);
    TestExecutionSummary summary = listener.getSummary();
    StringWriter failures = new StringWriter();
    summary.getFailures().forEach(f -> f.getException().printStackTrace(new PrintWriter(failures)));
    return new Outcome(summary.getTestsSucceededCount(), failures.toString());
  }

  static Outcome run(Map<String, String> systemProperties, Class<?>... classes) {
    systemProperties.forEach(System::setProperty);
    try {
      return run(classes);
    } finally {
      systemProperties.keySet().forEach(System::clearProperty);
    }
  }

  /** Runs the named classes in this JVM, and prints the outcome. */
  public static void main(String[] names) {
    System.out.println(
        run(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(Stream.of(names).map(DiscoverySelectors::selectClass).toList())));
    System.exit(0);
  }
}
