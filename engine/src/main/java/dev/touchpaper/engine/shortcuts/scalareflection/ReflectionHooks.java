package dev.touchpaper.engine.shortcuts.scalareflection;

import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Own;
import dev.touchpaper.engine.hook.Since;
import dev.touchpaper.engine.support.Recent;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Remembers encoders, and finds the session's companion with plain Java. */
public final class ReflectionHooks {
  private static final String ENCODER_FOR =
      "org.apache.spark.sql.catalyst.ScalaReflection$#encoderFor(Lscala/reflect/api/Types$TypeApi;Z)";

  /** Softly, since the types hold on to class loaders. */
  private static volatile SoftReference<Recent<List<Object>, Object>> encoders =
      new SoftReference<>(null);

  private ReflectionHooks() {}

  @Instead(ENCODER_FOR)
  public static @Nullable Object known(@Arg(0) Object type, @Arg(1) boolean rowsAllowed) {
    Object encoder = encoders().get(key(type, rowsAllowed));
    if (encoder != null) {
      Shortcut.SCALA_REFLECTION.ran();
    }
    return encoder;
  }

  @After(ENCODER_FOR)
  public static Object remember(Object encoder, @Arg(0) Object type, @Arg(1) boolean rowsAllowed) {
    if (!encoder.toString().contains("UDTEncoder")) {
      encoders().put(key(type, rowsAllowed), encoder);
    }
    return encoder;
  }

  @Always
  @Before("org.apache.spark.sql.types.UDTRegistration$#register")
  public static void forget() {
    encoders.clear();
  }

  /** All that Scala's reflection would do with the name, once it had started. */
  @Instead("org.apache.spark.sql.catalyst.expressions.objects.Invoke#encodedFunctionName()")
  public static String methodName(@Own("functionName") String name) {
    return scala.reflect.NameTransformer.encode(name);
  }

  private static List<Object> key(Object type, boolean rowsAllowed) {
    return Arrays.asList(type, rowsAllowed, Thread.currentThread().getContextClassLoader());
  }

  private static Recent<List<Object>, Object> encoders() {
    Recent<List<Object>, Object> known = encoders.get();
    if (known == null) {
      known = new Recent<>(512);
      encoders = new SoftReference<>(known);
    }
    return known;
  }

  @Always
  @Since("4.0")
  @Instead("org.apache.spark.sql.SparkSession$#lookupCompanion")
  public static @Nullable Object companion(@Arg(0) String className) {
    try {
      return org.apache.spark.util.SparkClassUtils$.MODULE$
          .classForName(className + "$", true, false)
          .getField("MODULE$")
          .get(null);
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }
}
