package dev.touchpaper.build.maven;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.runner.Request;
import dev.touchpaper.runner.plan.Shard;
import dev.touchpaper.runner.project.Project;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Has Maven run the tests, with the engine, for a build that the runner cannot reproduce. */
final class MavenTestRun {
  private MavenTestRun() {}

  /**
   * The command for a request, with what to tell the user.
   *
   * @throws IOException if Maven cannot do what is asked
   */
  static Project.NeedsOwnBuild of(Maven maven, Request request, String reason) throws IOException {
    Request.Filter filter = request.filter();
    if (!filter.shard().equals(Shard.WHOLE)) {
      throw new IOException("only Maven can run these tests, and it has no shards: " + reason);
    }
    List<String> command = new ArrayList<>(maven.command());
    if (!filter.names().isEmpty()) {
      command.add("-Dtest=" + filter.names());
    }
    if (!filter.includedTags().isEmpty()) {
      command.add(
          "-Dgroups="
              + filter.includedTags().stream().map(MavenTestRun::anyOf).collect(joining("&")));
    }
    if (!filter.excludedTags().isEmpty()) {
      command.add("-DexcludedGroups=" + String.join(",", filter.excludedTags()));
    }
    if (request.failFast()) {
      command.add("-Dsurefire.skipAfterFailureCount=1");
    }
    return new Project.NeedsOwnBuild("Running the tests with Maven, because " + reason, command);
  }

  private static String anyOf(List<String> expressions) {
    return "(" + String.join("|", expressions) + ")";
  }
}
