package dev.touchpaper.junit;

import static dev.touchpaper.junit.ChildJvms.HOST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs under the Maven profile {@code connect}. Server and client each need a JVM of their own. */
class ConnectTest {
  @SparkEndToEndTest
  static class NeedsAContext {
    @Test
    void takesOne(JavaSparkContext unused) {}
  }

  @Test
  void endToEndTestsMoveOntoAConnectServer(@TempDir Path home, @TempDir Path scratch)
      throws Exception {
    assumeTrue(System.getProperty("java.class.path").contains("spark-connect-client-jvm"));
    int port = ChildJvms.freePort();
    try (ChildJvms jvms = new ChildJvms(home)) {
      jvms.startDaemon(
          "server",
          "Spark Connect server started",
          "-Dspark.master=local[1] -Dspark.ui.enabled=false -Dspark.connect.grpc.binding.address=%s -Dspark.connect.grpc.binding.port=%s org.apache.spark.sql.connect.service.SparkConnectServer"
              .formatted(HOST, port));
      String options = "-Dtouchpaper.cluster=sc://%s:%s".formatted(HOST, port);

      String serverOnly =
          "spark-(connect|connect-common|sql|sql-api|catalyst|pipelines)_.*|hadoop.*";
      assertThat(client(jvms, serverOnly + "|spark-core.*", options, scratch, OnACluster.class))
          .contains(Scenario.passed(OnACluster.TESTS).toString());
      assertThat(client(jvms, serverOnly, options, scratch, NeedsAContext.class))
          .contains("There is no JavaSparkContext over Spark Connect");
      assertThat(scratch).isEmptyDirectory();
      assertThat(home.resolve("spark-warehouse")).isEmptyDirectory();
    }
  }

  private static String client(
      ChildJvms jvms, String without, String cluster, Path scratch, Class<?> tests)
      throws Exception {
    Process client =
        jvms.start(
            "client",
            ChildJvms.classPathWithout(without),
            cluster,
            "-Dtouchpaper.scratch=" + scratch,
            Scenario.class.getName(),
            tests.getName());
    assertThat(client.waitFor(5, TimeUnit.MINUTES)).as("the client ended").isTrue();
    return jvms.log("client");
  }
}
