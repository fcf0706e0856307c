package dev.touchpaper.runner.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
  private static Job job(String name, long millis, String settings) {
    boolean endToEnd = name.startsWith("heavy");
    TestClass testClass = new TestClass(null, name, name, List.of(), endToEnd, settings);
    return new Job(
        List.of(new Job.Part(testClass, null)),
        new Job.WorkerKind("", endToEnd, true),
        millis,
        name.equals("failed"));
  }

  private static String next(Schedule schedule, int worker) {
    return schedule.next(worker).map(job -> job.parts().get(0).testClass().name()).orElse("none");
  }

  @Test
  void failuresGoFirstAndThenTheLongestThatNeedsNoRestart() {
    Schedule schedule =
        new Schedule(
            List.of(
                job("short", 2, ""),
                job("hive", 9, "hive"),
                job("long", 5, ""),
                job("failed", 1, "")));
    assertThat(Stream.generate(() -> next(schedule, 1)).limit(5))
        .containsExactly("failed", "long", "short", "hive", "none");
  }

  @Test
  void workersTakeDifferentSettingsAndOneTakesTheEndToEndClasses() {
    Schedule schedule =
        new Schedule(
            List.of(
                job("heavy1", 9, ""),
                job("heavy2", 8, ""),
                job("a1", 7, "a"),
                job("a2", 6, "a"),
                job("b", 1, "b")));
    assertThat(IntStream.of(1, 2, 3, 3, 2, 1).mapToObj(worker -> next(schedule, worker)))
        .containsExactly("heavy1", "a1", "b", "a2", "none", "heavy2");
  }

  @ParameterizedTest
  @CsvSource({
    // Jobs, the seconds of each, warm workers, cores, and the workers that pay.
    "12, 2, 0, 2, 1",
    "12, 1, 2, 2, 2",
    "4, 1, 0, 16, 1",
    "100, 20, 0, 2, 2",
    "100, 20, 0, 8, 5",
    "12, 4, 0, 2, 1",
    "1, 600, 0, 8, 1"
  })
  void aWorkerIsAddedOnlyWhereItPaysForItsStart(
      int jobs, int seconds, int warm, int cores, int best) {
    assertThat(WorkerCount.fastest(Collections.nCopies(jobs, seconds * 1000L), warm, cores))
        .isEqualTo(best);
  }
}
