package dev.touchpaper.conformance.probes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;

/** For {@code touchpaper verify} to find fault with. */
public class FickleProbe {
  @Test
  void steady() {
    assertThat(Probe.spark().version()).isNotEmpty();
  }

  @Test
  void countsOnCompressedShuffles() {
    assertThat(Probe.spark().sparkContext().getConf().get("spark.shuffle.compress", "true"))
        .isEqualTo("true");
  }

  @Test
  void failsOnItsFirstRunOnly() throws IOException {
    Path runs =
        Files.write(
            Path.of("runs"), new byte[1], StandardOpenOption.CREATE, StandardOpenOption.APPEND);

    assertThat(Files.size(runs)).isNotEqualTo(1);
  }
}
