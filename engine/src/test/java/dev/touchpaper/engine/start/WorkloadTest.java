package dev.touchpaper.engine.start;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadTest {
  @Test
  void onlyAProjectThatIsKnownToBeLightIsTuned(@TempDir Path classes) {
    Workload workload = Workload.of(new ClassPath(List.of(), List.of(classes)));
    assertThat(workload.isLight()).as("unknown").isFalse();

    workload.record(ofSeconds(40), ofSeconds(5));
    assertThat(workload.isLight()).as("small tests").isTrue();

    workload.record(ofSeconds(90), ofSeconds(50));
    assertThat(workload.isLight()).as("a large job is added").isFalse();

    workload.record(ofSeconds(6), ofSeconds(1));
    assertThat(workload.isLight()).as("one small test is rerun").isFalse();

    workload.record(ofSeconds(40), ofSeconds(5));
    assertThat(workload.isLight()).as("the large job is gone").isTrue();
  }
}
