package dev.touchpaper.engine.reset;

import dev.touchpaper.engine.shortcuts.contextrelease.ReleaseHooks;
import dev.touchpaper.engine.shortcuts.pythonworkers.DaemonHooks;
import dev.touchpaper.engine.shortcuts.scalareflection.ReflectionHooks;
import dev.touchpaper.engine.support.JdkInternals;
import java.io.IOException;
import java.lang.reflect.Field;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.NonFateSharingCache;

/** Readies a JVM's Spark for another run, with other versions of the project's classes. */
public final class SparkReset {
  private static final String GENERATOR =
      "org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator$";

  private SparkReset() {}

  public static void run() throws IOException, ReflectiveOperationException {
    ReleaseHooks.cleanUpSessions();
    scala.Option<SparkContext> active = SparkContext$.MODULE$.getActive();
    if (active.isDefined()) {
      active.get().stop();
    }
    DaemonHooks.closeAll(); // The libraries that they have imported may be replaced.
    org.apache.hadoop.fs.FileSystem.closeAll(); // Each keeps the settings that it was opened with.
    if (JdkInternals.hasLoaded(SparkReset.class.getClassLoader(), GENERATOR)) {
      SparkSession.clearDefaultSession();
      ReflectionHooks.forget();
      forgetGeneratedCode();
    }
  }

  /** Spark 3.5 files it by its source alone, and later lines keep its class loader alive. */
  private static void forgetGeneratedCode() throws ReflectiveOperationException {
    Class<?> generator = Class.forName(GENERATOR);
    for (Field field : generator.getDeclaredFields()) {
      if (NonFateSharingCache.class.isAssignableFrom(field.getType())) {
        field.setAccessible(true);
        Object module = generator.getField("MODULE$").get(null);
        ((NonFateSharingCache<?, ?>) field.get(module)).invalidateAll();
        return;
      }
    }
    throw new NoSuchFieldException("Spark's cache of generated code");
  }
}
