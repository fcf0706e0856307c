package dev.touchpaper.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.Resources;

/**
 * Like {@link SparkTest}, with the {@code e2e} profile and tag. The tests run locally, unless the
 * option {@code touchpaper.cluster} gives a master or Spark Connect URL.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Tag("e2e")
@ExtendWith(SparkExtension.class)
@ResourceLock(SparkExtension.LOCK)
@ResourceLock(Resources.TIME_ZONE)
public @interface SparkEndToEndTest {}
