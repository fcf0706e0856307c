package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.Command;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code touchpaper run} is not in its command's way. With a report, it has to outlast it. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunCommandIT {
  @TempDir Path folder;

  @Test
  void descriptorsAndBytesThatTheLocaleCannotDecodePassThrough() throws Exception {
    String script =
        "echo open >three; \"$0\" run -- sh -c 'cat <&3; echo $0' \"$(printf '\\303\\251')\" 3<three";
    List<String> line = List.of("sh", "-c", script, BENCH.launcher().toString());

    assertThat(stdout(new Command(line, Map.of("LC_ALL", "C")).run(folder, TIMEOUT)))
        .isEqualTo("open\né\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--verbose", "--report=report"})
  void killingItKillsTheCommand(String option) throws Exception {
    // Through cat, since this JVM would close the output of its own child once that is dead.
    Process pipeline = shell("sh run.sh | cat", option, "sleep 1; echo ready; exec sleep 100");
    BufferedReader output = pipeline.inputReader();
    ProcessHandle run = ProcessHandle.of(Long.parseLong(output.readLine())).orElseThrow();
    assertThat(output.readLine()).isEqualTo("ready");

    run.destroyForcibly();

    assertThat(output.readLine()).as("the end of the command's output").isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--verbose", "--report=report"})
  @EnabledOnOs(value = OS.LINUX, disabledReason = "script has other options elsewhere")
  void onATerminalBothCtrlCAndKillInterruptTheCommandOnce(String option) throws Exception {
    String counting =
        "n=0; trap 'n=$((n+1)); echo \" interrupted $n\"' INT; trap 'echo \"total $n\"; exit' TERM;"
            + " sleep 1; echo ready; i=0; while [ $((i+=1)) -le 300 ]; do sleep 0.1; done";
    // A build that was started in the background ignores INT, and its children inherit that.
    Process terminal =
        shell("env --default-signal=INT script -qc 'exec sh run.sh' /dev/null", option, counting);
    BufferedReader output = terminal.inputReader();
    String pid = output.readLine();
    assertThat(output.readLine()).isEqualTo("ready");

    terminal.getOutputStream().write(3);
    terminal.getOutputStream().flush();
    assertThat(output.readLine()).endsWith("interrupted 1");
    Thread.sleep(1000); // Time for a second delivery, which must not come.
    signal("INT", pid);
    assertThat(output.readLine()).endsWith("interrupted 2");
    Thread.sleep(1000);
    signal("TERM", pid);

    assertThat(output.readLine()).isEqualTo("total 2");
    terminal.waitFor();
  }

  /** Starts a line that runs {@code run.sh}, which prints its id and becomes {@code run}. */
  private Process shell(String line, String option, String command) throws Exception {
    Files.writeString(folder.resolve("command.sh"), command);
    Files.writeString(
        folder.resolve("run.sh"),
        "echo $$; exec '" + BENCH.launcher() + "' run " + option + " -- sh command.sh");
    return new ProcessBuilder("sh", "-c", line).directory(folder.toFile()).start();
  }

  private static void signal(String name, String pid) throws Exception {
    assertThat(new ProcessBuilder("sh", "-c", "kill -s $0 $1", name, pid).start().waitFor())
        .isZero();
  }
}
