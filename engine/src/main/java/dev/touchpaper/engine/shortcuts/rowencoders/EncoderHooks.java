package dev.touchpaper.engine.shortcuts.rowencoders;

import dev.touchpaper.core.reflect.Members;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.hook.Since;
import dev.touchpaper.engine.reflect.Scala;
import dev.touchpaper.engine.reflect.Session;
import dev.touchpaper.engine.support.IdentityMemo;
import dev.touchpaper.engine.support.LruCache;
import dev.touchpaper.engine.support.SelfCheck;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders;
import org.apache.spark.sql.catalyst.encoders.DummyExpressionHolder;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder$;
import org.apache.spark.sql.catalyst.encoders.package$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.NamedExpression$;
import org.apache.spark.sql.catalyst.optimizer.ReassignLambdaVariableID$;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Remembers the encoders that DataFrames make for themselves. A user's own are left alone. */
public final class EncoderHooks {
  private static final String ENCODERS = "org.apache.spark.sql.catalyst.encoders.";
  private static final String DATASET_3 = "?org.apache.spark.sql.Dataset";
  private static final String DATASET_4 = "?org.apache.spark.sql.classic.Dataset";

  private static final LruCache<EncoderKey, Made> BUILT = new LruCache<>(512);
  private static final LruCache<EncoderKey, Made> RESOLVED = new LruCache<>(256);
  private static final IdentityMemo<EncoderKey> KEYS = new IdentityMemo<>(256);

  /** Spark's counter of expression ids. */
  private static final AtomicLong NEXT_ID =
      (AtomicLong) Members.field(NamedExpression$.MODULE$, "curId");

  /** An encoder, and how many expression ids it took to make it. */
  private record Made(ExpressionEncoder<?> encoder, long ids) {}

  private EncoderHooks() {}

  @Redirect(
      value = {DATASET_3 + "$#*", DATASET_3 + "#*", DATASET_4 + "#*"},
      call = ENCODERS + "ExpressionEncoder$#apply(Lorg/apache/spark/sql/types/StructType;)")
  public static ExpressionEncoder<?> ofSchema(ExpressionEncoder$ encoders, StructType schema) {
    return build(EncoderKey.of(schema), () -> encoders.apply(schema));
  }

  /** Spark 4 first describes the encoder, and builds it when it is needed. */
  @Since("4.0")
  @Redirect(value = DATASET_4 + "#exprEnc*", call = ENCODERS + "package$#encoderFor")
  public static ExpressionEncoder<?> ofDescription(package$ encoders, Encoder<?> description) {
    return build(
        description instanceof AgnosticEncoders.RowEncoder ? EncoderKey.of(description) : null,
        () -> encoders.encoderFor(description));
  }

  @Redirect(
      value = {DATASET_3 + "#resolvedEnc$lzycompute", DATASET_4 + "#resolvedEnc$lzycompute"},
      call = ENCODERS + "ExpressionEncoder#resolveAndBind(")
  public static ExpressionEncoder<?> resolved(
      ExpressionEncoder<?> encoder, Object columns, Analyzer analyzer, @Self Object dataset) {
    EncoderKey built = KEYS.get(encoder);
    EncoderKey key =
        built != null && hasActiveSettings(dataset) && Analyzers.isStock(analyzer)
            ? built.boundTo(Scala.elements(columns, Attribute.class))
            : null;
    return remembered(
        RESOLVED,
        key,
        () -> (ExpressionEncoder<?>) Members.get(encoder, "resolveAndBind", columns, analyzer));
  }

  private static ExpressionEncoder<?> build(
      @Nullable EncoderKey key, Supplier<ExpressionEncoder<?>> spark) {
    if (key == null) {
      return spark.get();
    }
    ExpressionEncoder<?> encoder = key.hasLoops() ? spark.get() : remembered(BUILT, key, spark);
    KEYS.put(encoder, key);
    return encoder;
  }

  private static ExpressionEncoder<?> remembered(
      LruCache<EncoderKey, Made> known,
      @Nullable EncoderKey key,
      Supplier<ExpressionEncoder<?>> spark) {
    if (key == null) {
      return spark.get();
    }
    Made made = known.get(key);
    if (made == null) {
      long firstId = NEXT_ID.get();
      ExpressionEncoder<?> encoder = spark.get();
      known.put(key, new Made(encoder, NEXT_ID.get() - firstId));
      return encoder;
    }
    Shortcut.ROW_ENCODERS.ran();
    if (SelfCheck.ON) {
      SelfCheck.compare(
          Shortcut.ROW_ENCODERS, "the encoder", describe(spark.get()), describe(made.encoder));
    } else {
      NEXT_ID.addAndGet(made.ids);
    }
    return made.encoder;
  }

  /** The key holds the thread's settings, and some rules read those of the Dataset's session. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean hasActiveSettings(Object dataset) {
    return Session.of(dataset).conf() == SQLConf.get();
  }

  /** Its expressions, with their loop variables numbered as they are for evaluation. */
  private static Object describe(ExpressionEncoder<?> encoder) {
    return ReassignLambdaVariableID$.MODULE$.apply(
        Scala.create(
            DummyExpressionHolder.class, List.of(encoder.objSerializer(), encoder.deserializer())));
  }
}
