package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static dev.touchpaper.conformance.Samples.output;
import static dev.touchpaper.conformance.Samples.ran;
import static dev.touchpaper.conformance.Samples.test;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.SampleProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark's own sockets, variables, temporary files and libraries do not count against a test. */
class OrdinarySparkIT {
  private static final String WARM = "on 1 warm worker";

  @TempDir Path scratch;

  @Test
  void testsStayWarmAndSkippableUntilOneChangesSparkItself() throws Exception {
    try (SampleProject project = new SampleProject(BENCH.checkout(), scratch)) {
      project.environment().put("TOUCHPAPER_DISABLE", "fast-start");
      project.copy(BENCH.checkout().resolve("examples/orders"), "");
      project.edit("pom.xml", "-Xmx2g", "-Xmx2g -XX:TieredStopAtLevel=1");
      test(
          project,
          "LoginTest",
          """
          @Test void hasItsOwnUser() throws Exception {
            System.setProperty("HADOOP_USER_NAME", "ada");
            assertEquals("ada", org.apache.hadoop.security.UserGroupInformation.getLoginUser().getUserName());
          }\
          """);
      test(
          project,
          "TypeTest",
          """
          @Test void registers() {
            assertFalse(org.apache.spark.sql.types.UDTRegistration.exists("a.B"));
            org.apache.spark.sql.types.UDTRegistration.register("a.B", "a.C");
          }\
          """);
      String[] orders = {"--changed", "--workers", "1", "--test", "OrdersJobTest,SourcesTest"};
      assertThat(output(0, project.test(orders))).doesNotContain("again");
      String unchanged = output(0, project.test(orders));
      assertThat(ran(unchanged)).as(unchanged).isEmpty();

      assertThat(output(0, project.test("--test", "LoginTest"))).contains(WARM);
      assertThat(output(0, project.test("--test", "TypeTest"))).contains(WARM);
      assertThat(output(0, project.test("--test", "TypeTest")))
          .contains("its tests use UDTRegistration.register");
    }
  }
}
