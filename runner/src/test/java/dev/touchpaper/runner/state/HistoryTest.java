package dev.touchpaper.runner.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.daemon.usage.Fingerprints;
import dev.touchpaper.daemon.usage.Pass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What decides whether {@code --changed} skips a class. */
class HistoryTest {
  private static final String TEST = "ATest";
  private static final String SETUP = "libraries";
  private static final Map<String, String> ENVIRONMENT = Map.of("REGION", "north");

  @TempDir Path project;
  @TempDir Path cache;

  private ProjectState state;
  private Path data;

  @BeforeEach
  void passOnce() throws IOException {
    state = new ProjectState(CacheFolder.in(cache), project, note -> {});
    data = Files.writeString(project.resolve("data.csv"), "1");
    pass("", "f" + data, "f" + project.resolve("absent"), "eREGION");
  }

  @AfterEach
  void close() throws IOException {
    state.close();
  }

  private void pass(String filter, String... uses) throws IOException {
    Map<String, String> fingerprints = new HashMap<>();
    for (String use : uses) {
      fingerprints.put(use, new Fingerprints(project, ENVIRONMENT, CacheFolder.in(cache)).of(use));
    }
    new History(state, project).setPassed(TEST, new Pass(SETUP, filter, Set.of(), fingerprints));
  }

  private Optional<String> reasonToRun() {
    return new History(state, project).standing(TEST, SETUP, "", ENVIRONMENT).reasonToRun();
  }

  @Test
  void aFileCountsByItsContent() throws IOException {
    Files.writeString(data, "1");
    assertThat(reasonToRun()).isEmpty();
    Files.writeString(data, "2");
    assertThat(reasonToRun()).contains("data.csv changed");
  }

  @Test
  void aFileThatWasLookedForCounts() throws IOException {
    Files.createFile(project.resolve("absent"));
    assertThat(reasonToRun()).contains("absent changed");
  }

  @Test
  void variablesAndTheSetupCount() {
    History history = new History(state, project);
    assertThat(history.standing(TEST, SETUP, "", Map.of()).reasonToRun())
        .contains("the variable REGION changed");
    assertThat(history.standing(TEST, "others", "", ENVIRONMENT).reasonToRun()).isPresent();
  }

  @Test
  void aFailureIsRunAgain() throws IOException {
    History history = new History(state, project);
    history.setFailed(TEST);
    history.save();
    assertThat(reasonToRun()).contains("it failed last time");
  }

  @Test
  void aPassOfSomeMethodsDoesNotStandForTheClass() throws IOException {
    Files.writeString(data, "2");
    pass("#one", "f" + data);
    assertThat(reasonToRun()).contains("data.csv changed");
  }

  @Test
  void whatCannotBeFollowedAlwaysRuns() throws IOException {
    Files.writeString(data, "2");
    pass("", "p");
    assertThat(reasonToRun()).contains("it starts a process");
  }
}
