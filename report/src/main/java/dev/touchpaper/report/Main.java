package dev.touchpaper.report;

import java.io.IOException;
import java.nio.file.Path;

/**
 * For plugins outside the JVM: {@code clear DIR} before a run, and {@code write DIR} after it,
 * which prints the summary.
 */
public final class Main {
  private static final int USAGE_ERROR = 2;

  private Main() {}

  public static void main(String[] arguments) {
    try {
      switch (arguments.length == 2 ? arguments[0] : "") {
        case "clear" -> new ReportFolder(Path.of(arguments[1])).clear();
        case "write" ->
            System.out.println(
                new ReportFolder(Path.of(arguments[1]))
                    .write()
                    .orElse(ReportFolder.NOTHING_RECORDED));
        default -> throw new IllegalArgumentException("expected clear DIR or write DIR");
      }
    } catch (IOException | IllegalArgumentException e) {
      System.err.println("touchpaper: " + e.getMessage());
      System.exit(USAGE_ERROR);
    }
  }
}
