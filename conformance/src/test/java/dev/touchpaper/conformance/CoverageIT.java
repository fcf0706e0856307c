package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static dev.touchpaper.conformance.Checkout.TIMEOUT;
import static dev.touchpaper.conformance.Checkout.runs;
import static dev.touchpaper.conformance.Checkout.stdout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.harness.Command;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.Launch;
import dev.touchpaper.harness.SparkLine;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A build with JaCoCo, Mockito and {@code -Xshare:off}, as many real ones are. */
class CoverageIT {
  /** Another module of the project, which Maven has installed. */
  private static final String SIBLING =
      """
      package org.apache.sibling;
      public class Parity {
        public static String of(long number) {
          return number % 2 == 0 ? "even" : number > 100 ? "large" : "odd";
        }
      }
      """;

  private static final String IN_SPARKS_PACKAGE =
      """
      package org.apache.spark.sql;
      import org.apache.spark.api.java.function.MapFunction;
      public class Covered {
        public static void main(String[] arguments) {
          SparkSession spark = SparkSession.builder().master("local[2]").getOrCreate();
          System.out.println(spark.range(3)
              .map((MapFunction<Long, String>) org.apache.sibling.Parity::of, Encoders.STRING())
              .collectAsList());
          RuntimeConfig mock = org.mockito.Mockito.mock(RuntimeConfig.class);
          System.out.println(mock.contains("key") ? "stubbed" : spark.range(4).groupBy("id").count().count());
          spark.stop();
        }
      }
      """;

  @TempDir Path folder;
  private final List<Path> classPath = new ArrayList<>();

  @Test
  void coverageIsTheSameLineForLineAndTheArchiveIsUsed() throws Exception {
    classPath.addAll(
        BENCH
            .artifacts()
            .classPath(
                List.of(
                    SparkLine.NEWEST.coordinates("spark-sql"), "org.mockito:mockito-core:5.25.0")));
    Path sibling = folder.resolve("sibling-1.jar");
    Checkout.tool(
        "jar", "cf", sibling.toString(), "-C", compile("Parity", SIBLING).toString(), ".");
    Files.writeString(folder.resolve("_remote.repositories"), "sibling-1.jar>=\n");
    classPath.add(0, sibling);
    classPath.add(0, compile("Covered", IN_SPARKS_PACKAGE));
    Path cache = folder.resolve("cache");
    List<String> engine =
        List.of("-javaagent:" + BENCH.engineJar() + "=verbose=true,cache=" + cache);

    Execution plain = run("plain", Launch.ADD_OPENS);
    run("first", engine);
    Checkout.touchpaper(folder.resolve("wait"), "cache", "--cache", cache.toString(), "wait");
    Execution filled = run("filled", engine);

    assertThat(stdout(filled)).isEqualTo(stdout(plain)).contains("[even, odd, even]");
    assertThat(filled.readStderr()).doesNotContain("Sharing is only supported");
    assertThat(runs(Shortcut.FAST_START, filled)).isOne();
    assertThat(runs(Shortcut.COVERAGE_SCOPE, filled)).isGreaterThan(1000);
    assertThat(coverage("plain"))
        .contains("<line nr=\"4\" mi=\"2\" ci=\"14\" mb=\"1\" cb=\"3\"/>", "Covered.java")
        .isEqualTo(coverage("first"))
        .isEqualTo(coverage("filled"));
  }

  private Path compile(String name, String source) throws Exception {
    Path classes = Files.createDirectory(folder.resolve(name));
    Path file = Files.writeString(folder.resolve(name + ".java"), source);
    Checkout.tool(
        "javac", "-proc:none", "-cp", joinedClassPath(), "-d", classes.toString(), file.toString());
    return classes;
  }

  private String joinedClassPath() {
    return String.join(File.pathSeparator, classPath.stream().map(Path::toString).toList());
  }

  private static Path jacoco(String module, String classifier) throws Exception {
    return BENCH
        .artifacts()
        .classPath(List.of("org.jacoco:org.jacoco.%s:0.8.16:%s".formatted(module, classifier)))
        .get(0);
  }

  private Execution run(String name, List<String> flags) throws Exception {
    List<String> line = new ArrayList<>(List.of(JavaLauncher.executable()));
    line.addAll(flags);
    line.addAll(
        List.of(
            "-javaagent:" + jacoco("agent", "runtime"), "-Xshare:off", "-XX:TieredStopAtLevel=1"));
    line.addAll(List.of("-cp", joinedClassPath(), "org.apache.spark.sql.Covered"));
    Execution run =
        new Command(line, Launch.stock().environment()).run(folder.resolve(name), TIMEOUT);
    run.requireSuccess(name);
    return run;
  }

  /** JaCoCo's XML report on the project and its sibling, without the times of the run. */
  private String coverage(String run) throws Exception {
    List<String> report =
        List.of(
            JavaLauncher.executable(),
            "-jar",
            jacoco("cli", "nodeps").toString(),
            "report",
            folder.resolve(run).resolve("jacoco.exec").toString(),
            "--classfiles",
            classPath.get(0).toString(),
            "--classfiles",
            classPath.get(1).toString(),
            "--xml",
            "report.xml");
    Path output = folder.resolve(run + "-report");
    new Command(report, Map.of()).run(output, TIMEOUT).requireSuccess("JaCoCo's report");
    return Files.readString(output.resolve("report.xml")).replaceAll("<sessioninfo[^>]*>", "");
  }
}
