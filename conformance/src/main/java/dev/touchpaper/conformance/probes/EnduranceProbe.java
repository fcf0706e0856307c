package dev.touchpaper.conformance.probes;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/**
 * Nothing may build up in a JVM that goes on and on. It runs with the engine only, and for minutes.
 */
public class EnduranceProbe extends Probe {
  private static final int STRETCHES = 5;

  /**
   * Spark's own pools that start a thread for each job, up to a limit, until some idle for a
   * minute.
   */
  private static final Pattern GROWING_POOLS =
      Pattern.compile("-exchange-|QueryStage|^block-manager-.*-thread-pool");

  /** What the JVM holds after a stretch of work. */
  private record Holdings(
      long heapMb, long metaspaceMb, long threads, long openFiles, double millisEach) {

    static Holdings now(double millisEach) throws InterruptedException {
      for (int i = 0; i < 3; i++) {
        System.gc(); // Spark's cleaner drops shuffles and broadcasts only after a collection.
        Thread.sleep(1500);
      }
      long metaspace =
          ManagementFactory.getMemoryPoolMXBeans().stream()
              .filter(pool -> pool.getName().equals("Metaspace"))
              .mapToLong(pool -> pool.getUsage().getUsed())
              .sum();
      return new Holdings(
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
          metaspace >> 20,
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> !GROWING_POOLS.matcher(thread.getName()).find())
              .count(),
          ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
              .getOpenFileDescriptorCount(),
          Math.round(millisEach * 10) / 10.0);
    }
  }

  @Test
  void twentyThousandQueries() throws Exception {
    staysFlat(20_000, EnduranceProbe::query);
  }

  @Test
  void aThousandRestarts() throws Exception {
    staysFlat(
        1000,
        i -> {
          query(i * 10);
          stop();
        });
  }

  /** Each has generated code of its own, and one in ten shuffles. */
  private static void query(int i) {
    Dataset<Row> shifted = spark().range(0, 10, 1, 1).selectExpr("id + " + i + " shifted");
    assertThat((i % 10 == 0 ? shifted.repartition(2) : shifted).collectAsList()).hasSize(10);
  }

  private static void staysFlat(int times, IntConsumer work) throws InterruptedException {
    List<Holdings> holdings = new ArrayList<>();
    int stretch = times / STRETCHES;
    for (int done = 0; done < times; done += stretch) {
      long start = System.nanoTime();
      IntStream.range(done, done + stretch).forEach(work);
      holdings.add(Holdings.now((System.nanoTime() - start) / 1e6 / stretch));
      System.out.printf(
          "after %d of %d: %s%n", done + stretch, times, holdings.get(holdings.size() - 1));
    }
    Holdings settled = holdings.get(1);
    Holdings last = holdings.get(STRETCHES - 1);
    assertThat(last.heapMb()).isLessThan(settled.heapMb() + 40);
    assertThat(last.metaspaceMb()).isLessThan(settled.metaspaceMb() + 20);
    assertThat(last.threads()).isLessThan(settled.threads() + 20);
    assertThat(last.openFiles()).isLessThan(settled.openFiles() + 20);
  }
}
