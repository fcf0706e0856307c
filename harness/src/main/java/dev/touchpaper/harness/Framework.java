package dev.touchpaper.harness;

import java.util.List;

/** A test framework's own command-line runner, set to write JUnit XML. */
public enum Framework {
  /** The JUnit Platform's console launcher. */
  JUNIT,
  /** ScalaTest's {@code Runner}. */
  SCALATEST;

  /** What a {@link #JUNIT} suite needs on its class path. */
  public static final List<String> JUNIT_ARTIFACTS =
      List.of(
          "org.junit.platform:junit-platform-console:6.1.3",
          "org.junit.jupiter:junit-jupiter:6.1.3");

  List<String> mainClassAndArguments(String reportFolder) {
    return switch (this) {
      case JUNIT ->
          List.of(
              "org.junit.platform.console.ConsoleLauncher",
              "execute",
              "--disable-banner",
              "--disable-ansi-colors",
              "--details=summary",
              "--reports-dir=" + reportFolder);
      case SCALATEST -> List.of("org.scalatest.tools.Runner", "-oW", "-u", reportFolder);
    };
  }
}
