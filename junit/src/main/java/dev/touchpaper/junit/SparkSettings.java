package dev.touchpaper.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Spark settings for a class or a test. A test's beat its class's, and a class's beat those of its
 * superclasses and enclosing classes.
 *
 * <p>Settings that Spark reads only as it starts, such as extensions or Hive support, go on the
 * outermost class. Spark restarts between classes that differ in them.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface SparkSettings {
  /** Each as {@code key=value}. */
  String[] value();
}
