package dev.touchpaper.gradle;

import dev.touchpaper.report.ReportFolder;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import org.gradle.api.GradleException;
import org.gradle.api.logging.Logger;
import org.gradle.api.logging.Logging;
import org.gradle.api.services.BuildService;
import org.gradle.api.services.BuildServiceParameters;

/** Clears each report's folder before the first test task, and writes it as the build ends. */
public abstract class Reports implements BuildService<BuildServiceParameters.None>, AutoCloseable {
  private final Set<ReportFolder> folders = new LinkedHashSet<>();

  synchronized void prepare(ReportFolder report) {
    try {
      if (folders.add(report)) {
        report.clear();
      }
    } catch (IOException e) {
      throw new GradleException("Touchpaper: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    Logger log = Logging.getLogger(Reports.class);
    for (ReportFolder report : folders) {
      try {
        report.write().ifPresent(log::lifecycle);
      } catch (IOException e) {
        log.warn("Touchpaper: {}", e.getMessage());
      }
    }
  }
}
