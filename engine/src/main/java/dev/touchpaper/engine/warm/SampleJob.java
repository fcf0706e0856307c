package dev.touchpaper.engine.warm;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Loads the classes that most suites use, through calls that every line of Spark has. */
final class SampleJob {
  private static final String ORDERS =
      """
      SELECT id, id % 3 AS customer, concat('item ', id) AS item, CAST(id AS DECIMAL(9, 2)) AS price,
        date_add(DATE '2020-01-01', CAST(id AS INT)) AS day FROM range(20)\
      """;

  private static final List<String> QUERIES =
      List.of(
          "SELECT customer, sum(price), count(DISTINCT item) FROM orders GROUP BY 1 ORDER BY 1",
          "SELECT * FROM orders JOIN VALUES (1, 'a') AS c(customer, name) USING (customer)",
          "SELECT /*+ MERGE(b) */ a.id FROM orders a LEFT JOIN orders b ON a.id = b.customer",
          "SELECT rank() OVER (PARTITION BY customer ORDER BY day) FROM orders",
          "SELECT explode(split(item, ' ')), struct(id, map(id, day)) FROM orders WHERE id > 1",
          "SELECT id FROM orders EXCEPT ALL SELECT customer FROM orders LIMIT 5");

  private SampleJob() {}

  /** Writes only to the folder. */
  static void run(Path folder) {
    // The project's settings may name a cluster, a catalog or an event log.
    System.getProperties().keySet().removeIf(name -> name.toString().startsWith("spark."));
    SparkConf conf =
        new SparkConf()
            .setMaster("local[2]")
            .setAppName("touchpaper cache warm")
            .set("spark.sql.shuffle.partitions", "2")
            .set("spark.sql.warehouse.dir", folder.resolve("warehouse").toUri().toString());
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      // Queries in a job group are executed, even if the cache has their results.
      context.setJobGroup("sample", "touchpaper cache warm");
      context.parallelize(List.of(1, 2, 2)).distinct().count();
      if (ClassLoader.getSystemResource("org/apache/spark/sql/SparkSession.class") != null) {
        query(folder);
      }
    }
  }

  private static void query(Path folder) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    Dataset<Row> orders = spark.sql(ORDERS);
    orders.createOrReplaceTempView("orders");
    for (String query : QUERIES) {
      spark.sql(query).collectAsList();
    }
    spark.createDataFrame(orders.collectAsList(), orders.schema()).cache().count();
    for (String format : List.of("parquet", "csv", "json")) {
      String files = "file:" + folder.resolve(format);
      orders.write().format(format).save(files);
      spark.read().format(format).load(files).collectAsList();
    }
  }
}
