package dev.touchpaper.cli;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.report.ReportFolder;
import dev.touchpaper.runner.Runner;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;

/** Makes the report of a run, if {@code --report} asks for one. */
final class Reporting implements Runner.Observer {
  private final Optional<ReportFolder> folder;
  private final PrintStream out;

  Reporting(Settings settings, PrintStream out) {
    this.folder = settings.value(Option.REPORT).map(Path::of).map(ReportFolder::new);
    this.out = out;
  }

  @Override
  public void beforeRun() throws IOException {
    if (folder.isPresent()) {
      folder.get().clear();
    }
  }

  /** It throws nothing, so that the exit code stays that of the tests. */
  @Override
  public void afterRun() {
    if (folder.isPresent()) {
      try {
        out.println(folder.get().write().orElse(ReportFolder.NOTHING_RECORDED));
      } catch (IOException e) {
        System.err.println("touchpaper: " + e.getMessage());
      }
    }
  }
}
