package dev.touchpaper.benchmarks;

/** The suites that can be timed. */
enum Workload {
  /** The 300 small tests, in one session. */
  SMALL,
  /** The 225 of them that have no UDF, typed function or RDD. */
  SMALL_BUILT_IN,
  /** One of them, for the time from a JVM's start to its first result. */
  FIRST,
  /** 60 of the small tests, with a session for each class. */
  PER_CLASS,
  /** The same 60, with a session for each test. */
  PER_TEST,
  LARGE,
  /** File formats, Delta, Hive, streaming, MLlib, and wide and deep plans, on 20 rows. */
  KINDS,
  /** The same on 2 million. */
  KINDS_LARGE,
  /** 3,000 small tests. */
  MANY,
  /** 100 equality tests: on spark-testing-base for the baselines, else on the test kit. */
  EQUALITY,
  SPARK_JAVA,
  DEEQU;

  /** How many the kinds of work run on. */
  long rows() {
    return this == KINDS_LARGE ? 2_000_000 : 20;
  }

  @Override
  public String toString() {
    return Labels.of(this);
  }
}
