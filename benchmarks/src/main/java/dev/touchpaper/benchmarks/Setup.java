package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Launch;
import java.util.List;

/** The ways of running a suite that are compared. */
enum Setup {
  /** Spark's defaults. */
  STOCK,
  /** What blog posts advise. */
  GUIDE,
  /**
   * The fastest settings and JVM flags that we know for small tests, whatever they do to results.
   */
  EXPERT,
  /** Touchpaper's default profile, with the cache that an earlier run left. */
  EXACT,
  /** The same without {@code result-cache}, so that every query is executed. */
  EXACT_EXECUTED,
  /** {@link #EXACT} from a {@code -javaagent} flag, with no launcher. */
  AGENT,
  /** Touchpaper's default profile on its first ever run. */
  EXACT_EMPTY,
  /** Touchpaper's profile for small data, with the cache that an earlier run left. */
  UNIT;

  private static final List<String> USUAL_ADVICE =
      List.of(
          "-Dspark.sql.shuffle.partitions=1",
          "-Dspark.default.parallelism=1",
          "-Dspark.rdd.compress=false",
          "-Dspark.shuffle.compress=false",
          "-Dspark.shuffle.spill.compress=false");

  private static final List<String> KRYO =
      List.of("-Dspark.serializer=org.apache.spark.serializer.KryoSerializer");

  private static final List<String> EXPERT_TUNING =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseParallelGC",
          "-XX:ReservedCodeCacheSize=512m",
          "-Dspark.ui.enabled=false",
          "-Dspark.broadcast.compress=false",
          "-Dspark.buffer.pageSize=128k",
          "-Dspark.sql.adaptive.enabled=false",
          "-Dspark.sql.codegen.wholeStage=false",
          "-Dspark.sql.codegen.factoryMode=NO_CODEGEN",
          "-Dspark.sql.ui.explainMode=simple",
          "-Dspark.sql.artifact.isolation.enabled=false",
          "-Dspark.sql.dataFrameQueryContext.enabled=false");

  Launch launch(Touchpaper touchpaper) {
    return switch (this) {
      case STOCK -> Launch.stock();
      case GUIDE -> Launch.stock().withJvmFlags(USUAL_ADVICE).withJvmFlags(KRYO);
      case EXPERT -> Launch.stock().withJvmFlags(USUAL_ADVICE).withJvmFlags(EXPERT_TUNING);
      case EXACT, EXACT_EMPTY -> touchpaper.launch("exact");
      case EXACT_EXECUTED ->
          touchpaper.launch("exact").withJvmFlags(List.of("-Dtouchpaper.disable=result-cache"));
      case AGENT -> touchpaper.agent();
      case UNIT -> touchpaper.launch("unit");
    };
  }

  /** Whether this is plain Spark, and so something to measure the others against. */
  boolean isBaseline() {
    return this == STOCK || this == GUIDE || this == EXPERT;
  }

  boolean needsFilledCache() {
    return this == EXACT || this == EXACT_EXECUTED || this == AGENT || this == UNIT;
  }

  @Override
  public String toString() {
    return Labels.of(this);
  }
}
