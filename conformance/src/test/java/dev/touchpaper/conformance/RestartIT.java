package dev.touchpaper.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.ArgumentFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A program cannot tell that fast start has restarted its JVM, and has no less room for it. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RestartIT {
  private static final String SEVERAL_CORES = "dev.touchpaper.conformance.StartIT#hasSeveralCores";

  @TempDir static Path folder;
  private static AgentJvm jvm;

  @BeforeAll
  static void setUp() throws Exception {
    jvm = new AgentJvm(folder);
  }

  @Test
  void argumentsSurviveAFileEncodingUnlikeTheLocales() throws Exception {
    List<String> line = jvm.asking(List.of("-Dfile.encoding=ISO-8859-1"), "restarted");

    assertThat(jvm.runIn("\"$@\" \"$(printf '\\303\\251\\346\\227\\245')\"", line))
        .contains("restarted: true", "%C3%A9%E6%97%A5: ");
  }

  @Test
  void anInheritedDescriptorStaysOpen() throws Exception {
    List<String> line = jvm.asking(List.of(), "restarted", "descriptor-3");

    assertThat(jvm.runIn("echo open >three; \"$@\" 3<three", line))
        .contains("restarted: true", "descriptor-3: open");
  }

  /** So every signal reaches it, whoever sends it and whether or not anybody reaps it. */
  @Test
  void theProgramRunsInTheProcessThatWasStarted() throws Exception {
    List<String> line = jvm.forkAsking("restarted", "pid", "command");
    Process started = jvm.start(line);

    assertThat(started.inputReader().lines())
        .containsExactly(
            "restarted: true",
            "pid: " + started.pid(),
            "command: " + line.get(line.indexOf("-jar") + 1) + " restarted pid command");
  }

  @Test
  void anArgumentFileThatCanBeReadOnlyOnceIsNotReadAgain() throws Exception {
    List<String> line = jvm.asking(List.of("@/dev/stdin"), "collector");

    assertThat(jvm.runIn("echo -XX:+UseSerialGC | \"$@\"", line)).contains("collector: Copy");
  }

  @Test
  @EnabledIf(SEVERAL_CORES)
  void aCollectorThatTheUserHasChosenOrTunedStays() throws Exception {
    Path flags = Files.writeString(folder.resolve("flags"), "+UseG1GC\n");

    assertThat(List.of("-XX:MaxGCPauseMillis=50", "-XX:Flags=" + flags, "-XX:ConcGCThreads=1"))
        .allSatisfy(flag ->
            assertThat(jvm.run(jvm.asking(List.of("-Xmx2g", flag), "restarted", "collector")))
                .contains("restarted: true", "collector: G1"));
  }

  @Test
  @EnabledIf(SEVERAL_CORES)
  void whatFitsInThePlainHeapFits() throws Exception {
    assertThat(jvm.run(jvm.asking(List.of("-Xmx2g"), "collector", "heap")))
        .contains("collector: PS", "heap: [");
  }

  @Test
  void theQuickCompilersLargerFramesFit() throws Exception {
    List<String> line = jvm.asking(List.of(), "stack");
    jvm.run(line); // A light run, after which the next has C1 alone.

    assertThat(depthIn(jvm.run(line))).isGreaterThan(depthIn(jvm.run(AgentJvm.plain(line))));
  }

  private static int depthIn(String answer) {
    return Integer.parseInt(answer.substring("stack: ".length()).strip());
  }

  /** sbt starts its forks with the whole command line in a file. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noArgumentOrPropertyIsKeptInAFile(boolean asSbtDoes, @TempDir Path temporary)
      throws Exception {
    List<String> flags = List.of("-Djava.io.tmpdir=" + temporary, "-Dpassword=hunter2");
    List<String> line = jvm.asking(flags, "restarted", "input", "token=hunter2");
    if (asSbtDoes) {
      String file = ArgumentFile.write(folder.resolve("sbt-args"), line.subList(1, line.size()));
      line = List.of(line.get(0), file);
    }
    Process started = jvm.start(line);
    assertThat(started.inputReader().readLine()).isEqualTo("restarted: true");

    try {
      for (Path place : List.of(temporary, folder.resolve("cache"))) {
        assertThat(Folders.filesUnder(place))
            .isNotEmpty()
            .noneMatch(file -> Checkout.holds(file, "hunter2"));
      }
    } finally {
      started.getOutputStream().close();
    }
    assertThat(started.waitFor()).isZero();
    assertThat(temporary).isEmptyDirectory();
  }
}
