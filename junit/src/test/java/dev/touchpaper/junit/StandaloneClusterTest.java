package dev.touchpaper.junit;

import static dev.touchpaper.junit.ChildJvms.HOST;
import static dev.touchpaper.junit.Scenario.passed;
import static dev.touchpaper.junit.Scenario.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandaloneClusterTest {
  @Test
  void endToEndTestsMoveOntoAMasterAndAWorker(@TempDir Path home, @TempDir Path scratch)
      throws Exception {
    int port = ChildJvms.freePort();
    String master = "spark://" + HOST + ":" + port;
    try (ChildJvms cluster = new ChildJvms(home)) {
      cluster.installSpark();
      String address = " --host " + HOST + " --webui-port 0 ";
      cluster.startDaemon(
          "master",
          "ALIVE",
          "-Dspark.master.rest.enabled=false org.apache.spark.deploy.master.Master"
              + address
              + "--port "
              + port);
      cluster.startDaemon(
          "worker",
          "Successfully registered",
          "org.apache.spark.deploy.worker.Worker" + address + "--cores 1 --memory 1g " + master);

      assertThat(
              run(
                  Map.of("touchpaper.cluster", master, "touchpaper.scratch", scratch.toString()),
                  OnACluster.class))
          .isEqualTo(passed(OnACluster.TESTS));
      assertThat(scratch).isEmptyDirectory();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "spark://%s, nothing answers",
    "sc://%s/;token=hunter2, nothing answers",
    "spark://ada:hunter2@%s, no user name or password",
    "spark://%s/?key=hunter2, ends with its port"
  })
  void aClusterThatIsDownFailsWithoutItsCredentials(String url, String cause) throws IOException {
    // Bound but not listening, so that nothing else can be at this port.
    try (Socket reserved = new Socket()) {
      reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String address = HOST + ":" + reserved.getLocalPort();
      Scenario.Outcome outcome =
          run(Map.of("touchpaper.cluster", url.formatted(address)), OnACluster.class);
      assertThat(outcome.passed()).isZero();
      assertThat(outcome.failures()).contains(address, cause).doesNotContain("hunter2");
    }
  }

  @Test
  void unitTestsStayLocal() {
    assertThat(run(Map.of("touchpaper.cluster", "spark://no-port"), LifecycleTest.Zoned.class))
        .isEqualTo(passed(1));
  }
}
