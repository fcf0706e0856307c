package dev.touchpaper.engine.start;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.engine.support.LargeTasks;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadTest {
  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private Workload workload;

  @BeforeEach
  void newProject(@TempDir Path classes) {
    workload = Workload.of(new ClassPath(List.of(), List.of(classes)));
  }

  /** Returns whether the run was under C1 alone. */
  private boolean run(int seconds, int secondsInLargeTasks, long rows) {
    boolean underC1Alone = workload.isLight();
    LargeTasks tasks = new LargeTasks(ofSeconds(secondsInLargeTasks), rows);
    workload.record(ofSeconds(seconds), tasks, underC1Alone, now);
    now = now.plusSeconds(seconds);
    return underC1Alone;
  }

  @Test
  void onlyAProjectThatIsKnownToBeLightIsTuned() {
    assertThat(workload.isLight()).as("unknown").isFalse();

    run(40, 5, 0);
    assertThat(workload.isLight()).as("small tests").isTrue();

    run(90, 50, 0);
    assertThat(workload.isLight()).as("a large job is added").isFalse();

    run(6, 1, 0);
    assertThat(workload.isLight()).as("one small test is rerun").isFalse();

    now = now.plus(ofDays(8));
    run(40, 5, 0);
    assertThat(workload.isLight()).as("the large job is gone").isTrue();
  }

  @Test
  void manyRowsKeepC2HoweverFastItGetsThroughThem() {
    for (int i = 0; i < 5; i++) {
      assertThat(run(12, 2, 600_000_000)).isFalse();
    }
  }

  @Test
  void workThatIsHeavyOnlyUnderC1IsTriedThereOnce() {
    List<Boolean> underC1Alone = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      underC1Alone.add(run(30, workload.isLight() ? 20 : 4, 0));
    }

    assertThat(underC1Alone).containsExactly(false, true, false, false, false);
  }

  @Test
  void aLightForkDoesNotUndoAHeavyOne() {
    run(60, 40, 2_500_000_000L);
    run(70, 0, 0);

    assertThat(workload.isLight()).isFalse();
  }

  @Test
  void aFirstRunThatCompilesMuchCodeInItsTasksDecidesNothing() {
    run(100, 40, 0);
    run(50, 4, 0);

    assertThat(workload.isLight()).isTrue();
  }
}
