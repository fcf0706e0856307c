package dev.touchpaper.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.Resources;

/**
 * Runs a class's tests on the JVM's shared local Spark, in UTC and with the {@code unit} profile,
 * and tags them {@code unit}.
 *
 * <p>Constructors, lifecycle methods and tests may take a {@link SparkSession}, a {@code
 * JavaSparkContext}, a {@link Scratch} and {@linkplain Fixture fixtures}. What a test leaves in
 * Spark is gone before the next one, and what {@code @BeforeAll} made lasts for its class.
 *
 * <p>Tables and the cache belong to the whole JVM, so under JUnit's parallel execution Spark tests
 * take turns, while other tests run beside them.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Tag("unit")
@ExtendWith(SparkExtension.class)
@ResourceLock(SparkExtension.LOCK)
@ResourceLock(Resources.TIME_ZONE)
public @interface SparkTest {}
