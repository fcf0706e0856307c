package dev.touchpaper.benchmarks;

import dev.touchpaper.benchmarks.ProjectCommand.Run;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Times somebody's project where it stands, by its own test command. */
record ProjectBenchmark(Path checkout, Path scratch, Race race) {

  /**
   * Each round is a plain run, a run that starts with an empty cache, and two on what that left:
   * with results reused and without. If {@code result-cache} is switched off, those two are one.
   *
   * @param command must write JUnit XML somewhere under the folder
   */
  void measure(Path folder, List<String> command) throws IOException, InterruptedException {
    SampleProject project = SampleProject.inPlace(checkout, scratch.resolve("project"), folder);
    Run engine = withEngine(project, command);
    List<ProjectCommand> contenders = new ArrayList<>(List.of(plain(project, command)));
    contenders.add(
        new ProjectCommand(
            "Empty cache", project, () -> project.touchpaper("cache", "clear"), engine));
    if (Settings.ofThisJvm().shortcuts().contains(Shortcut.RESULT_CACHE)) {
      Run executing = withEngine(project, command, Reuse.OFF);
      contenders.add(
          ProjectCommand.cold("Filled cache, every query executed", project, 0, executing));
    }
    contenders.add(ProjectCommand.cold("Filled cache", project, 0, engine));
    race.compare(String.valueOf(folder.getFileName()), contenders);
  }

  /**
   * Runs each of the last commits, in a clone, on the cache that its parent left.
   *
   * @param build a line of {@code sh} that is run for each commit and not timed
   * @param changed whether to make it a {@link CiReplay}
   */
  void replay(Path folder, List<String> command, int commits, String build, boolean changed)
      throws IOException, InterruptedException {
    SampleProject project = new SampleProject(checkout, scratch.resolve("history"));
    Run engine = withEngine(project, command);
    git(project, "clone", "--quiet", folder.toString(), ".");
    List<String> oldestFirst =
        git(
            project,
            "rev-list",
            "--first-parent",
            "--abbrev-commit",
            "--reverse",
            "-" + (commits + 1),
            "HEAD");
    if (changed) {
      new CiReplay(checkout, scratch, race).replay(folder, command, oldestFirst, build);
      return;
    }
    for (String commit : oldestFirst) {
      git(project, "checkout", "--quiet", "--force", commit);
      project.runInside(List.of("sh", "-c", build)).requireSuccess("Building " + commit);
      if (commit.equals(oldestFirst.get(0))) {
        engine.run().requireSuccess("Filling the cache at " + commit);
        project.stopWorkers();
      } else {
        ProjectCommand onParents = ProjectCommand.cold("On its parent's cache", project, 0, engine);
        race.compare(commit, List.of(plain(project, command), onParents));
      }
    }
  }

  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  private static List<String> git(SampleProject project, String... arguments)
      throws IOException, InterruptedException {
    Execution git = project.runInside(join(List.of("git"), List.of(arguments)));
    git.requireSuccess("git " + arguments[0]);
    return Files.readAllLines(git.stdout());
  }

  static ProjectCommand plain(SampleProject project, List<String> command) {
    List<String> line = join(List.of("env", "PYTEST_ADDOPTS=-p no:touchpaper"), command);
    return ProjectCommand.cold("Plain Spark", project, 0, () -> project.runInside(line));
  }

  private Run withEngine(SampleProject project, List<String> command, String... variables) {
    List<String> run = List.of(checkout.resolve("bin/touchpaper").toString(), "run", "--");
    List<String> line = join(List.of("env"), join(List.of(variables), join(run, command)));
    return () -> project.runInside(line);
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
