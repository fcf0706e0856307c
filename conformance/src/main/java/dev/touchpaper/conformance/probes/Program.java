package dev.touchpaper.conformance.probes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.management.ManagementFactory;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** A small Spark program that prints what it can tell about how it was started. */
public final class Program {
  private Program() {}

  public static void main(String[] arguments) throws Exception {
    for (String name : System.getProperty("program.loads", "java.lang.Object").split(",", -1)) {
      Class.forName(name);
    }
    print("arguments", List.of(arguments));
    print("class path", System.getProperty("java.class.path").hashCode());
    print("collector", ManagementFactory.getGarbageCollectorMXBeans().get(0).getName());
    if (Boolean.getBoolean("program.hangs")) {
      Thread.sleep(120_000);
    }
    print("input", new String(System.in.readAllBytes(), UTF_8));
    SparkSession spark =
        SparkSession.builder()
            .master(System.getProperty("spark.master", "local[2]"))
            .config("spark.default.parallelism", 3)
            .getOrCreate();
    print("ui", spark.sparkContext().uiWebUrl().isDefined());
    print("host", spark.conf().get("spark.driver.host"));
    print(
        "partitions",
        spark.conf().get("spark.sql.shuffle.partitions")
            + " and "
            + spark.sparkContext().defaultParallelism());
    UDF1<Long, Long> twice = id -> 2 * id;
    Dataset<Row> doubled =
        spark
            .range(10)
            .repartition(2)
            .select(functions.udf(twice, DataTypes.LongType).apply(functions.col("id")).as("id"));
    if (Boolean.getBoolean("program.saves")) {
      doubled.write().saveAsTable("doubled");
      doubled = spark.table("doubled");
    }
    print("sum", doubled.agg(functions.sum("id")).head().getLong(0));
    spark.stop();
    System.exit(Integer.getInteger("program.exit", 0));
  }

  private static void print(String name, Object value) {
    System.out.println(name + ": " + value);
  }
}
