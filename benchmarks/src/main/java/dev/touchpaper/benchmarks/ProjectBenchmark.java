package dev.touchpaper.benchmarks;

import dev.touchpaper.benchmarks.Race.Contender;
import dev.touchpaper.benchmarks.Race.Run;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times somebody's project where it stands, by its own test command. */
record ProjectBenchmark(Path checkout, Path scratch, Race race) {

  /**
   * Each round is a plain run, a run that starts with an empty cache, and one on what that left.
   *
   * @param command must write JUnit XML somewhere under the folder
   */
  void measure(Path folder, List<String> command) throws IOException, InterruptedException {
    SampleProject project = SampleProject.inPlace(checkout, scratch.resolve("project"), folder);
    List<String> plain = new ArrayList<>(List.of("env", "PYTEST_ADDOPTS=-p no:touchpaper"));
    plain.addAll(command);
    List<String> withEngine =
        new ArrayList<>(List.of(checkout.resolve("bin/touchpaper").toString(), "run", "--"));
    withEngine.addAll(command);
    Run engine = () -> project.runInside(withEngine);
    race.compare(
        String.valueOf(folder.getFileName()),
        List.of(
            Contender.cold("Plain Spark", project, 0, () -> project.runInside(plain)),
            new Contender(
                "Empty cache", project, () -> project.touchpaper("cache", "clear"), engine),
            Contender.cold("Filled cache", project, 0, engine)));
  }
}
