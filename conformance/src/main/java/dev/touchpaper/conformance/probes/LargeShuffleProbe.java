package dev.touchpaper.conformance.probes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** Needs a heap of 1 GB. */
public class LargeShuffleProbe extends Probe {

  @Test
  void aShuffleLargerThanTheHeap() throws Exception {
    Dataset<Row> wide =
        spark()
            .range(0, 20_000_000, 1, 8)
            .selectExpr("id", "transform(sequence(1, 8), i -> xxhash64(id, i)) noise");
    Dataset<Row> total = wide.repartition(64).selectExpr("count(*)", "sum(noise[7] % 1000)");

    Map<String, Long> events = observe(Events.during(spark(), () -> observeRows(total)));

    assertThat(events.get("bytes shuffled")).isGreaterThan(Runtime.getRuntime().maxMemory());
  }
}
