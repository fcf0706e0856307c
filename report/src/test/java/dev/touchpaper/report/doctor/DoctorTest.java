package dev.touchpaper.report.doctor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.status.StatusFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
  @TempDir Path folder;

  private List<String> setup(Map<Option, String> options, boolean onCi) throws IOException {
    Settings settings =
        Settings.DEFAULTS.with(Map.of(Option.CACHE, folder.toString())).with(options);
    return problems(new SetupCheck(settings, onCi).diagnoses());
  }

  private List<String> run(String... lines) throws IOException {
    Path file = folder.resolve("status");
    StatusFile status = StatusFile.askOf(new ProcessBuilder(), file);
    Files.write(file, List.of(lines));
    return problems(new RunCheck(status).diagnoses());
  }

  private static List<String> problems(List<Diagnosis> diagnoses) {
    return diagnoses.stream().map(Diagnosis::problem).toList();
  }

  @Test
  void anEmptyCacheMattersOnlyOnCi() throws IOException {
    assertThat(setup(Map.of(Option.SELF_CHECK, "false"), false)).isEmpty();
    assertThat(setup(Map.of(), true)).singleElement().asString().endsWith("is empty");

    CacheFolder cache = CacheFolder.in(folder);
    cache.write(cache.resolve("results", new Key().toString()), new byte[1]);
    assertThat(setup(Map.of(), true)).isEmpty();
  }

  @Test
  void slowOptionsAndAnUnusableCacheAreNamed() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    Map<Option, String> options =
        Map.of(Option.DISABLE, "all", Option.CACHE, file.toString(), Option.CACHE_SIZE, "100");

    assertThat(setup(options, false))
        .containsExactly(
            "the option disable is set, and slows every run",
            "the cache in " + file + " cannot be written",
            "the cache is limited to 100 MB, and a CDS archive takes 200");
  }

  @Test
  void aRunWithoutTheEngineIsNamed() throws IOException {
    assertThat(run()).singleElement().asString().startsWith("no JVM under the command");
  }

  @Test
  void onlyCostlyQueriesThatCouldBeReusedAreNamed() throws IOException {
    assertThat(
            run(
                "RAN",
                "EXECUTED 700000000 the web UI",
                "EXECUTED 800000000 the web UI",
                "EXECUTED 900000000 a job group or tag",
                "EXECUTED 9000000000 a query that is not in the cache yet"))
        .containsExactly("queries that took 1.5 s cannot be reused, because of the web UI");
  }

  /** A reason that is reworded would otherwise lose its fix unnoticed. */
  @Test
  void theEngineHasEveryPhraseThatAFixGoesBy() throws IOException {
    StringBuilder constants = new StringBuilder();
    try (JarFile engine = new JarFile(AgentEnvironment.engineJar().toFile())) {
      for (JarEntry entry : Collections.list(engine.entries())) {
        constants.append(new String(engine.getInputStream(entry).readAllBytes(), ISO_8859_1));
      }
    }

    assertThat(Stream.concat(Remedies.FOR_NOTES.stream(), Remedies.FOR_EXECUTING.stream()))
        .allMatch(remedy -> constants.indexOf(remedy.phrase()) >= 0);
  }
}
