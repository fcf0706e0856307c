package dev.touchpaper.conformance.probes;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.Engine;
import dev.touchpaper.engine.support.SelfCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;

/** Brings the engine in as the JUnit kit does, and notes in a file what each run was. */
public class WitnessProbe {
  @Test
  void notesWhatItRanOn() throws IOException {
    Engine.install();
    try (JavaSparkContext context = new JavaSparkContext("local", "witness")) {
      // The engine is given the profile `unit`, and nothing else makes this setting.
      String side = context.getConf().contains("spark.shuffle.compress") ? "engine" : "plain";
      Files.write(Path.of("sides"), List.of(SelfCheck.ON ? "self-check" : side), CREATE, APPEND);
    }
    if (SelfCheck.ON) {
      assertThatThrownBy(() -> SelfCheck.compare(Shortcut.TASK_COPY, "a planted value", 1, 2))
          .isInstanceOf(AssertionError.class);
    }
  }
}
