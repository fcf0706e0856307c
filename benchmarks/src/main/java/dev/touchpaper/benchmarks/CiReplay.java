package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Replays a history as pull requests' machines meet it: each commit in a new clone, with what a CI
 * recipe saves of its parent's cache, and under {@code --changed}.
 */
record CiReplay(Path checkout, Path scratch, Race race) {
  /** The sections that the recipes keep. */
  private static final List<String> SAVED =
      List.of("compiled", "results", "workloads", "passes", "collections");

  void replay(Path folder, List<String> command, List<String> oldestFirst, String build)
      throws IOException, InterruptedException {
    SampleProject parent = null;
    Path image = scratch.resolve("cache of the image");
    for (String commit : oldestFirst) {
      SampleProject restored = clone(folder, commit, "restored", build);
      SampleProject inImage = clone(folder, commit, "in image", build);
      inImage.environment().put("TOUCHPAPER_CACHE", image.toString());
      if (parent == null) {
        for (SampleProject each : List.of(restored, inImage)) {
          changed(each, command);
          each.stopWorkers();
        }
      } else {
        for (String section : SAVED) {
          Path saved = parent.cache().resolve("touchpaper-1/" + section);
          if (Files.exists(saved)) {
            restored.copy(saved, restored.cache().resolve("touchpaper-1/" + section).toString());
          }
        }
        race.compare(
            commit,
            List.of(
                ProjectBenchmark.plain(clone(folder, commit, "plain", build), command),
                skipping("Saved sections, restored elsewhere", restored, command),
                skipping("The whole cache, where it was", inImage, command)));
      }
      parent = restored;
    }
  }

  private SampleProject clone(Path folder, String commit, String purpose, String build)
      throws IOException, InterruptedException {
    SampleProject project = new SampleProject(checkout, scratch.resolve(commit + " " + purpose));
    String steps = "git clone --quiet \"$0\" . && git checkout --quiet $1 && " + build;
    project
        .runInside(List.of("sh", "-c", steps, folder.toString(), commit))
        .requireSuccess("Building " + commit);
    return project;
  }

  /** Its skipped tests are listed as verdicts that differ. */
  private static ProjectCommand skipping(String name, SampleProject project, List<String> command) {
    return ProjectCommand.cold(name, project, 0, () -> changed(project, command)).allowedToFail();
  }

  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  private static Execution changed(SampleProject project, List<String> command)
      throws IOException, InterruptedException {
    Execution run =
        project.runInside(
            Stream.concat(Stream.of("env", "CI=true", "TOUCHPAPER_CHANGED=true"), command.stream())
                .toList());
    run.requireSuccess("The tests");
    return run;
  }
}
