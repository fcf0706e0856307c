package dev.touchpaper.conformance;

import dev.touchpaper.harness.Framework;
import dev.touchpaper.harness.PublishedSuites;
import dev.touchpaper.harness.SparkLine;
import dev.touchpaper.harness.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The suites that the engine is proved on. */
enum Proof {
  /** The contract, line by line, and a few random programs. */
  CONTRACT,
  /** Queries that must not share a result, and tests that look at how a query ran. */
  RESULTS,
  /** Many random programs. */
  RANDOM,
  /** Hive, Delta Lake, DataSource V2, streaming, MLlib, Kryo and session extensions. */
  INTEGRATIONS,
  /** A shuffle larger than the heap. */
  LARGE,
  /** 20,000 queries and 1,000 restarts in one JVM, with the engine only. */
  ENDURANCE,
  /** Faults in the example, each of which {@code touchpaper test --changed} must catch. */
  FAULTS,
  /** The same for {@code pytest --changed}, on the PySpark example and in the checkout's .venv. */
  PYTEST_FAULTS,

  /** 200 edits of the example, each tested on the same warm worker. */
  CYCLES,
  /** Spark's golden SQL files. */
  GOLDEN,
  /** Spark SQL's own suites. */
  SQL,
  /** Spark Core's own suites. */
  CORE;

  private static final List<String> SQL_SUITES =
      List.of(
          "DataFrameSuite",
          "DatasetSuite",
          "JoinSuite",
          "DataFrameAggregateSuite",
          "DataFrameWindowFunctionsSuite",
          "UDFSuite",
          "CachedTableSuite",
          "execution.adaptive.AdaptiveQueryExecSuite",
          "FileBasedDataSourceSuite",
          "connector.DataSourceV2Suite");

  private static final List<String> CORE_SUITES =
      List.of(
          "rdd.RDDSuite",
          "rdd.PairRDDFunctionsSuite",
          "AccumulatorSuite",
          "broadcast.BroadcastSuite",
          "FailureSuite",
          "JobCancellationSuite",
          "util.ClosureCleanerSuite");

  /**
   * Parts of the names of all but "task reaper kills JVM", since ScalaTest cannot exclude by name.
   * That one waits for ever, on plain Spark too, if an executor's first task takes over a second to
   * start. Its master is not local, so no shortcut applies to it.
   */
  private static final List<String> CANCELLATION_TESTS =
      List.of(
          "scheduler",
          "partially executed",
          "job group",
          "job tags",
          "will not kill JVM",
          "same stage",
          "FutureAction",
          "interruptible iterator");

  private static final List<String> SPARK_TEST_LIBRARIES =
      List.of(
          "org.scalatestplus:scalacheck-1-18_2.13:3.2.19.0",
          "org.scalatestplus:mockito-5-12_2.13:3.2.19.0",
          "org.junit.jupiter:junit-jupiter-api:5.14.5",
          "com.h2database:h2:2.3.232");

  boolean needsStock() {
    return this != ENDURANCE;
  }

  /**
   * Whether every test should pass. Some of Spark's own fail outside its build, engine or no
   * engine.
   */
  boolean isOurOwn() {
    return compareTo(GOLDEN) < 0;
  }

  /** Spark's own suites come from the one release that publishes them all, whatever the line. */
  Suite suite(Workbench bench, SparkLine spark) throws IOException, InterruptedException {
    return switch (this) {
      case CONTRACT ->
          bench.probes(
              spark,
              List.of(),
              List.of(),
              "EvaluationProbe",
              "TaskProbe",
              "CopyProbe",
              "StorageProbe",
              "LambdaProbe",
              "AnalyzerProbe",
              "PlanTextProbe",
              "RandomProgramProbe");
      case RESULTS ->
          bench.probes(
              spark, List.of(), List.of(), "LookAlikeProbe", "OnlookerProbe", "MutationProbe");
      case RANDOM ->
          bench.probes(spark, List.of(), List.of("-Dprobes.programs=400"), "RandomProgramProbe");
      case INTEGRATIONS -> bench.probes(spark, spark.integrations(), List.of(), "IntegrationProbe");
      case LARGE -> bench.probes(spark, List.of(), List.of("-Xmx1g"), "LargeShuffleProbe");
      case ENDURANCE -> bench.probes(spark, List.of(), List.of(), "EnduranceProbe");
      case FAULTS, PYTEST_FAULTS, CYCLES ->
          throw new IllegalArgumentException(this + " runs a whole project");
      case GOLDEN -> sparksOwn(bench, "org.apache.spark.sql.", List.of("SQLQueryTestSuite"));
      case SQL -> sparksOwn(bench, "org.apache.spark.sql.", SQL_SUITES);
      case CORE -> sparksOwn(bench, "org.apache.spark.", CORE_SUITES);
    };
  }

  private Suite sparksOwn(Workbench bench, String prefix, List<String> suites)
      throws IOException, InterruptedException {
    List<Path> classPath =
        new PublishedSuites(bench.artifacts()).sparkSqlTestClassPath(SPARK_TEST_LIBRARIES);
    Path resources = classPath.get(classPath.size() - 1);
    Map<String, Path> links =
        new HashMap<>(
            Map.of("sql/core/src/test/resources", resources, "src/test/resources", resources));
    // Enough of a Spark home for the tests that start executors of their own, on local-cluster.
    links.put("launcher/target/scala-2.13", resources);
    for (ListIterator<Path> entries = classPath.listIterator(); entries.hasNext(); ) {
      Path entry = entries.next();
      links.put("jars/" + entry.getFileName(), entry);
      if (this == CORE && entry.toString().matches(".*spark-core.*-tests.jar")) {
        entries.set(bench.artifacts().unpacked(entry)); // They open their resources as files.
      }
    }
    // What Spark's own build passes.
    List<String> flags =
        List.of(
            "-ea",
            "-Xmx4g",
            "-Xss4m",
            "-Dspark.testing=true",
            "-Dspark.test.home=.",
            "-Dspark.ui.enabled=false",
            "-Dspark.ui.showConsoleProgress=false",
            "-Dspark.unsafe.exceptionOnMemoryLeak=true");
    return new Suite(
        name().toLowerCase(Locale.ROOT),
        Framework.SCALATEST,
        classPath,
        flags,
        suites.stream().flatMap(suite -> selectors(prefix + suite)).toList(),
        links);
  }

  private static Stream<String> selectors(String suite) {
    List<String> names = suite.endsWith(".JobCancellationSuite") ? CANCELLATION_TESTS : List.of();
    return Stream.concat(
        Stream.of("-s", suite), names.stream().flatMap(name -> Stream.of("-z", name)));
  }
}
