package dev.touchpaper.engine.shortcuts.scalareflection;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Since;
import dev.touchpaper.engine.hook.TargetField;
import dev.touchpaper.engine.support.LruCache;
import dev.touchpaper.engine.support.SelfCheck;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Remembers encoders, and finds the session's companion with plain Java. */
public final class ReflectionHooks {
  private static final String ENCODER_FOR =
      "org.apache.spark.sql.catalyst.ScalaReflection$#encoderFor(Lscala/reflect/api/Types$TypeApi;Z)";

  private static final LruCache<List<Object>, Object> ENCODERS = new LruCache<>(512);

  private ReflectionHooks() {}

  @Instead(ENCODER_FOR)
  public static @Nullable Object known(@Arg(0) Object type, @Arg(1) boolean rowsAllowed) {
    Object encoder = ENCODERS.get(key(type, rowsAllowed));
    if (encoder != null) {
      Shortcut.SCALA_REFLECTION.ran();
    }
    return SelfCheck.ON ? null : encoder;
  }

  @After(ENCODER_FOR)
  public static Object remember(Object encoder, @Arg(0) Object type, @Arg(1) boolean rowsAllowed) {
    Object earlier = ENCODERS.get(key(type, rowsAllowed));
    if (earlier != null) {
      if (SelfCheck.ON) {
        SelfCheck.compare(
            Shortcut.SCALA_REFLECTION, "the encoder", describe(encoder), describe(earlier));
      }
    } else if (!encoder.toString().contains("UDTEncoder")) {
      ENCODERS.put(key(type, rowsAllowed), encoder);
    }
    return encoder;
  }

  @Always
  @Before({
    "org.apache.spark.sql.types.UDTRegistration$#register",
    "org.apache.spark.sql.catalyst.encoders.OuterScopes$#addOuterScope"
  })
  public static void forget() {
    ENCODERS.clear();
  }

  /** All that Scala's reflection would do with the name, once it had started. */
  @Instead("org.apache.spark.sql.catalyst.expressions.objects.Invoke#encodedFunctionName()")
  public static String methodName(@TargetField("functionName") String name) {
    return scala.reflect.NameTransformer.encode(name);
  }

  private static List<Object> key(Object type, boolean rowsAllowed) {
    return Arrays.asList(type, rowsAllowed, Thread.currentThread().getContextClassLoader());
  }

  /** An inner class's encoder has a new function, each time, that returns the outer object. */
  private static String describe(Object encoder) {
    return encoder.toString().replaceAll("@\\p{XDigit}+", "");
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
