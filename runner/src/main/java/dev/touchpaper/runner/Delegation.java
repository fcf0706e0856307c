package dev.touchpaper.runner;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.engine.agent.AgentEnvironment;
import dev.touchpaper.engine.support.ChildProcess;
import dev.touchpaper.runner.plan.Shard;
import dev.touchpaper.runner.project.Project;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Has Maven run the tests, with the engine, for a build that the runner cannot reproduce. */
final class Delegation {
  private Delegation() {}

  /** Returns whether they passed. */
  static boolean run(Project.NeedsOwnBuild cause, Request request, Consumer<String> notes)
      throws IOException {
    Request.Filter filter = request.filter();
    if (!filter.shard().equals(Shard.WHOLE)) {
      throw new IOException(
          "only Maven can run these tests, and it has no shards: " + cause.getMessage());
    }
    notes.accept(
        "Running the tests with Maven, because "
            + cause.getMessage()
            + (filter.changed() ? "; none is skipped" : ""));
    List<String> command = new ArrayList<>(cause.command());
    if (!filter.names().isEmpty()) {
      command.add("-Dtest=" + filter.names());
    }
    if (!filter.includedTags().isEmpty()) {
      command.add(
          "-Dgroups="
              + filter.includedTags().stream().map(Delegation::anyOf).collect(joining("&")));
    }
    if (!filter.excludedTags().isEmpty()) {
      command.add("-DexcludedGroups=" + String.join(",", filter.excludedTags()));
    }
    if (request.failFast()) {
      command.add("-Dsurefire.skipAfterFailureCount=1");
    }
    ProcessBuilder maven = new ProcessBuilder(command).directory(request.directory().toFile());
    return ChildProcess.run(AgentEnvironment.addTo(maven)) == 0;
  }

  private static String anyOf(List<String> expressions) {
    return "(" + String.join("|", expressions) + ")";
  }
}
