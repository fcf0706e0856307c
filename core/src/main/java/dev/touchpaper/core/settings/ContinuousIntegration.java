package dev.touchpaper.core.settings;

import java.util.stream.Stream;

/** Tells a machine that builds once and is thrown away, where a warm JVM is of no use. */
public final class ContinuousIntegration {
  private ContinuousIntegration() {}

  public static boolean isDetected() {
    return Stream.of("CI", "JENKINS_URL", "TEAMCITY_VERSION", "TF_BUILD", "CODEBUILD_BUILD_ID")
        .map(System::getenv)
        .anyMatch(value -> value != null && !value.isEmpty() && !value.equals("false"));
  }
}
