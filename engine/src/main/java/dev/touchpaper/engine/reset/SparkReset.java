package dev.touchpaper.engine.reset;

import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.engine.recording.QueryTally;
import dev.touchpaper.engine.shortcuts.contextrelease.ReleaseHooks;
import dev.touchpaper.engine.shortcuts.pythonworkers.DaemonHooks;
import dev.touchpaper.engine.shortcuts.scalareflection.ReflectionHooks;
import java.io.IOException;
import java.lang.reflect.Field;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.columnar.InMemoryRelation$;
import org.apache.spark.sql.execution.streaming.state.StateStore$;
import org.apache.spark.util.NonFateSharingCache;
import org.apache.spark.util.Utils$;

/** Readies a JVM's Spark for another run, with other versions of the project's classes. */
public final class SparkReset {
  private static final String GENERATOR =
      "org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator$";
  private static final String CACHED_RELATION =
      "org.apache.spark.sql.execution.columnar.InMemoryRelation$";
  private static final String STATE_STORE =
      "org.apache.spark.sql.execution.streaming.state.StateStore$";

  private SparkReset() {}

  public static void run() throws IOException, ReflectiveOperationException {
    ReleaseHooks.cleanUpSessions();
    scala.Option<SparkContext> active = SparkContext$.MODULE$.getActive();
    if (active.isDefined()) {
      active.get().stop();
    }
    DaemonHooks.closeAll(); // The libraries that they have imported may be replaced.
    org.apache.hadoop.fs.FileSystem.closeAll(); // Each keeps the settings that it was opened with.
    UserGroupInformation.setLoginUser(null); // The next run logs in with its own properties.
    Utils$.MODULE$.clearLocalRootDirs();
    QueryTally.reset();
    ClassLoader spark = SparkReset.class.getClassLoader();
    if (JdkInternals.hasInitialized(spark, CACHED_RELATION)) {
      InMemoryRelation$.MODULE$.clearSerializer(); // The first session's setting chose it.
    }
    if (JdkInternals.hasInitialized(spark, STATE_STORE)) {
      StateStore$.MODULE$.stop();
    }
    if (JdkInternals.hasLoaded(spark, GENERATOR)) {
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
