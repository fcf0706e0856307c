package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.conformance.probes.DeepLineageProgram;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SparkLine;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StackIT {

  /** With a stack of 1 MB, and once Java serialization is fully compiled. */
  private static final int DEEPEST_ON_PLAIN_SPARK = 450;

  @Test
  void aLineageCanBeAsDeepAsOnPlainSpark(@TempDir Path folder) throws Exception {
    List<Path> classPath = BENCH.probes(SparkLine.NEWEST, List.of(), List.of()).classPath();

    Execution run =
        Checkout.touchpaper(
            folder,
            "run",
            "--cache=" + folder.resolve("cache"),
            "--",
            "java",
            Checkout.OWN_ARCHIVE,
            "-Xss1m",
            "-cp",
            String.join(File.pathSeparator, classPath.stream().map(Path::toString).toList()),
            DeepLineageProgram.class.getName(),
            String.valueOf(DEEPEST_ON_PLAIN_SPARK));

    run.requireSuccess("The program");
    assertThat(Checkout.stdout(run).strip()).isEqualTo(String.valueOf(DEEPEST_ON_PLAIN_SPARK));
  }
}
