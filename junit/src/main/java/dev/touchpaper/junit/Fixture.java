package dev.touchpaper.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.apache.spark.sql.SparkSession;

/**
 * Injects a Dataset that is built once per JVM, on first use, and outlasts resets and restarts.
 *
 * <p>Its builder is a static method that returns a Dataset, and may take a {@link SparkSession} and
 * other fixtures. It runs without the SQL settings of the test that happens to need it first.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Fixture {
  /**
   * The builder's name: in this class, an enclosing one, or one that {@link FixturesFrom} lists.
   */
  String value();
}
