package dev.touchpaper.conformance.probes;

import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;

/** A program that needs nothing of Spark SQL. */
public final class CoreProgram {
  private CoreProgram() {}

  public static void main(String[] arguments) {
    try (JavaSparkContext context = new JavaSparkContext("local", "core")) {
      System.out.println("sum: " + context.parallelize(List.of(40, 50)).reduce(Integer::sum));
    }
  }
}
