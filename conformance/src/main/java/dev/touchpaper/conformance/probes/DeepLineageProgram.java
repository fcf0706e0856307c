package dev.touchpaper.conformance.probes;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Prints the result of as many chained {@code map} calls as its argument says. Small jobs come
 * first, since they get Java serialization compiled, and compiled code needs less stack.
 */
public final class DeepLineageProgram {
  private DeepLineageProgram() {}

  public static void main(String[] arguments) {
    SparkConf conf = new SparkConf().setMaster("local[2]").setAppName("deep");
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      context.setLogLevel("OFF");
      JavaRDD<Integer> numbers = context.parallelize(List.of(0), 1);
      for (int job = 0; job < 1000; job++) {
        numbers.map(x -> x + 1).count();
      }
      for (int depth = Integer.parseInt(arguments[0]); depth > 0; depth--) {
        numbers = numbers.map(x -> x + 1);
      }
      System.out.println(numbers.first());
    }
  }
}
