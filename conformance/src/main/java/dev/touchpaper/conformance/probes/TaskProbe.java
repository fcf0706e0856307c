package dev.touchpaper.conformance.probes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;

/** What a task's code can tell about how it got to its thread. */
public class TaskProbe extends Probe {
  private static final ThreadLocal<String> DRIVERS = new ThreadLocal<>();
  private static final AtomicInteger WRITES = new AtomicInteger();
  private static final AtomicInteger READS = new AtomicInteger();
  private static final CyclicBarrier MEETING = new CyclicBarrier(2);
  private static final CountDownLatch STARTED = new CountDownLatch(1);

  private static JavaRDD<Integer> fourTasks() {
    return context().parallelize(List.of(1, 2, 3, 4), 4);
  }

  private static final class Counting implements Function<Integer, String> {
    private static final long serialVersionUID = 1;
    private final List<Integer> seen = new ArrayList<>();
    private final List<Integer> alias = seen;
    private transient String dropped = "kept";

    @Override
    public String call(Integer value) {
      seen.add(value);
      return alias + " " + dropped + " " + DRIVERS.get();
    }
  }

  @Test
  void eachTaskGetsAFreshCopyOnAThreadOfItsOwn() {
    DRIVERS.set("the driver's");
    Counting function = new Counting();

    assertThat(observe(fourTasks().map(function).collect()))
        .containsExactly("[1] null null", "[2] null null", "[3] null null", "[4] null null");
    assertThat(function.seen).isEmpty();
  }

  private static final class SelfWritten implements Function<Integer, Integer> {
    private static final long serialVersionUID = 1;

    @Override
    public Integer call(Integer value) {
      return value;
    }

    private void writeObject(ObjectOutputStream out) {
      WRITES.incrementAndGet();
    }

    private void readObject(ObjectInputStream in) {
      READS.incrementAndGet();
    }
  }

  @Test
  void aUsersOwnSerializationMethodsRunAsOften() {
    fourTasks().map(new SelfWritten()).collect();

    assertThat(observe(READS.get())).isEqualTo(4);
    observe(WRITES.get());
  }

  @Test
  void whatCannotBeSerializedStillFails() {
    Object lock = new Object();

    assertThat(observeFailure(() -> fourTasks().map(x -> lock.hashCode())))
        .isEqualTo("SparkException < NotSerializableException: java.lang.Object");
    assertThatThrownBy(() -> fourTasks().map(x -> new Object()).collect())
        .hasMessageContaining("not serializable result");
    assertThatThrownBy(() -> context().broadcast(lock))
        .isInstanceOf(NotSerializableException.class);
  }

  @Test
  void resultsAreCopiesToo() {
    List<int[]> collected =
        context().parallelize(List.of(new int[] {1}), 1).cache().map(x -> x).collect();
    List<BigDecimal> numbers =
        fourTasks().map(x -> new BigDecimal("1e30").add(BigDecimal.valueOf(x, 2))).collect();

    assertThat(collected.get(0)).containsExactly(1);
    assertThat(observe(numbers)).hasSize(4).doesNotHaveDuplicates();
  }

  @Test
  void aFailedAttemptIsRetriedWithoutItsAccumulatorUpdates() throws Exception {
    withSession(
        "local[2,3]",
        Map.of(),
        spark -> {
          LongAccumulator total = spark.sparkContext().longAccumulator("total");
          Runnable job =
              () ->
                  fourTasks()
                      .foreach(x -> {
                        total.add(x);
                        if (TaskContext.get().attemptNumber() < 2) {
                          throw new IllegalStateException("not yet");
                        }
                      });

          observe(Events.during(spark, job));
          assertThat(total.value()).isEqualTo(10);
        });
  }

  @Test
  void tasksCanWaitForEachOther() {
    JavaRDD<Integer> two = context().parallelize(List.of(1, 2), 2);

    assertThat(two.map(x -> MEETING.await(60, TimeUnit.SECONDS)).collect())
        .containsExactlyInAnyOrder(0, 1);
  }

  /** Spark's barrier API is Scala's. */
  private static final class Gather
      extends scala.runtime.AbstractFunction1<
          scala.collection.Iterator<Integer>, scala.collection.Iterator<Integer>>
      implements Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public scala.collection.Iterator<Integer> apply(scala.collection.Iterator<Integer> rows) {
      assertThat(BarrierTaskContext.get().allGather(String.valueOf(rows.next())))
          .containsExactly("1", "2");
      return rows;
    }
  }

  @Test
  void barrierTasksMeet() {
    JavaRDD<Integer> two = context().parallelize(List.of(1, 2), 2);

    assertThat(two.rdd().barrier().mapPartitions(new Gather(), false, two.classTag()).count())
        .isZero();
  }

  @Test
  void aJobCanBeCancelled() throws Exception {
    context().setJobGroup("doomed", "", true);
    JavaFutureAction<Void> job =
        fourTasks()
            .foreachAsync(x -> {
              STARTED.countDown();
              Thread.sleep(600_000);
            });
    context().clearJobGroup();
    STARTED.await();

    context().cancelJobGroup("doomed");

    assertThatThrownBy(job::get).hasStackTraceContaining("cancelled");
    assertThat(fourTasks().count()).isEqualTo(4);
  }

  @Test
  void theLimitOnResultsHolds() throws Exception {
    withSession(
        "local[2]",
        Map.of("spark.driver.maxResultSize", "20k"),
        spark ->
            assertThatThrownBy(() -> fourTasks().repartition(40).map(x -> new byte[6000]).collect())
                .hasMessageContaining("maxResultSize"));
  }

  @Test
  void eightThreadsOnOneSessionGetTheirOwnAnswers() throws Exception {
    SparkSession spark = spark();
    ExecutorService threads = Executors.newFixedThreadPool(8);
    List<Callable<List<Row>>> queries = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      String key = "id % " + (2 + i % 12);
      queries.add(() ->
          spark.range(200).selectExpr(key + " k", "id").groupBy("k").sum("id").collectAsList());
    }

    for (Future<List<Row>> answer : threads.invokeAll(queries)) {
      assertThat(observe(answer.get()).stream().mapToLong(row -> row.getLong(1)).sum())
          .isEqualTo(19900);
    }
    threads.shutdown();
  }
}
