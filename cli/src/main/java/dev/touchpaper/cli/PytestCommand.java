package dev.touchpaper.cli;

import dev.touchpaper.runner.Request;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** What {@code touchpaper test} runs in a Python project. */
final class PytestCommand {
  /** The command that the wheel installs names its own Python in this property. */
  private static final String PYTHON = "dev.touchpaper.python";

  private static final List<String> MARKS =
      List.of(
          "pyproject.toml",
          "setup.py",
          "setup.cfg",
          "pytest.ini",
          "pytest.toml",
          "tox.ini",
          "conftest.py",
          "requirements.txt");

  private PytestCommand() {}

  static boolean suits(Path folder) {
    return MARKS.stream().anyMatch(name -> Files.exists(folder.resolve(name)));
  }

  /** The options go in the environment. */
  static List<String> of(Request request, boolean watch) {
    Request.Filter filter = request.filter();
    List<String> line = new ArrayList<>(List.of(python(request.directory()), "-m", "pytest"));
    line.add(request.warm() ? "--touchpaper-daemon" : "--touchpaper-no-daemon");
    if (watch) {
      line.add("--touchpaper-watch");
    }
    if (request.failFast()) {
      line.add("--exitfirst");
    }
    if (request.workers() > 1) {
      line.add("--numprocesses=" + request.workers());
    }
    if (!filter.names().isEmpty()) {
      line.addAll(List.of("-k", filter.names().replace(",", " or ")));
    }
    if (!markers(filter).isEmpty()) {
      line.addAll(List.of("-m", markers(filter)));
    }
    filter.timings().ifPresent(file -> line.add("--touchpaper-timings=" + file.toAbsolutePath()));
    request
        .saveTimings()
        .ifPresent(file -> line.add("--touchpaper-save-timings=" + file.toAbsolutePath()));
    request
        .reports()
        .ifPresent(
            folder -> line.add("--junitxml=" + folder.toAbsolutePath().resolve("TEST-pytest.xml")));
    return line;
  }

  private static String markers(Request.Filter filter) {
    StringJoiner all = new StringJoiner(" and ");
    if (!filter.tags().isEmpty()) {
      all.add("(" + String.join(" or ", filter.tags()) + ")");
    }
    filter.excludedTags().forEach(marker -> all.add("not (" + marker + ")"));
    filter
        .tier()
        .ifPresent(tier -> all.add(tier == Request.Tier.E2E ? "spark_e2e" : "not spark_e2e"));
    return all.toString();
  }

  private static String python(Path project) {
    Path own = project.resolve(".venv/bin/python");
    boolean isInactive = System.getenv("VIRTUAL_ENV") == null && Files.isExecutable(own);
    return System.getProperty(PYTHON, isInactive ? own.toString() : "python3");
  }
}
