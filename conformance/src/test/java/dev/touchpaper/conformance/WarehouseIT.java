package dev.touchpaper.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.conformance.probes.Program;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Which JVMs get a private warehouse while a Surefire fork works in their directory. */
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WarehouseIT {
  @TempDir Path folder;
  private AgentJvm jvm;
  private Process fork;

  @BeforeEach
  void startAFork() throws Exception {
    jvm = new AgentJvm(folder);
    fork = jvm.start(jvm.forkAsking("siblings", "input"));
    assertThat(fork.inputReader().readLine()).isEqualTo("siblings: false");
  }

  @AfterEach
  void endTheFork() throws Exception {
    fork.getOutputStream().close();
    fork.waitFor();
  }

  @Test
  void aProgramKeepsItsTableInSparksWarehouse() throws Exception {
    jvm.run(jvm.line(List.of("-XX:TieredStopAtLevel=1", "-Dprogram.saves=true"), Program.class));

    assertThat(folder.resolve("project/spark-warehouse/doubled")).isNotEmptyDirectory();
  }

  @Test
  void onlyAnotherForkOfTheSameBuildIsASibling() throws Exception {
    assertThat(jvm.run(jvm.forkAsking("siblings"))).contains("true");
    assertThat(jvm.runIn("mkdir other; cd other; \"$@\"", jvm.forkAsking("siblings")))
        .as("in another module")
        .contains("false");
    assertThat(jvm.runIn("timeout 100 \"$@\"", jvm.forkAsking("siblings")))
        .as("under another build")
        .contains("false");
    endTheFork();
    assertThat(jvm.run(jvm.forkAsking("siblings"))).as("after the first").contains("false");
  }

  @Test
  void underXdistAWorkersJvmHasSiblingsButAProgramThatATestStartsHasNone() throws Exception {
    List<String> gateway = jvm.asking(List.of(), "siblings", "pyspark-shell");
    String xdist = "export PYTEST_XDIST_WORKER=gw0 PYTEST_XDIST_WORKER_COUNT=2; ";
    String worker =
        "echo '\"import subprocess; subprocess.run(sys.argv[1:])\"'"
            + " | python3 -c 'import sys;exec(eval(sys.stdin.readline()))' ";

    assertThat(jvm.runIn(xdist + worker + "\"$@\"", gateway)).contains("siblings: true");
    assertThat(jvm.runIn(xdist + "\"$@\"", gateway)).contains("siblings: false");
  }
}
