package dev.touchpaper.engine.shortcuts.rowencoders;

import dev.touchpaper.engine.reflect.Scala;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin$;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.CalendarIntervalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import scala.Product;
import scala.reflect.ClassTag;

/**
 * All that an encoder of rows depends on. A schema is spelled out part by part, because its own
 * {@code equals} takes 1 for 1.0 in metadata, and leaves user-defined types to the user.
 *
 * @param hasLoops whether the rows hold an array or a map
 */
record EncoderKey(List<Object> parts, boolean hasLoops) {

  /**
   * The key of a new encoder, or null if it is not to be remembered.
   *
   * @param rows a schema, or Spark's description of the encoder that is wanted
   */
  static @Nullable EncoderKey of(Object rows) {
    Builder key = new Builder();
    return key.addSurroundings() && key.add(rows) ? key.build() : null;
  }

  /** The key of this encoder once it is bound to these columns, or null. */
  @Nullable EncoderKey boundTo(List<Attribute> columns) {
    Builder key = new Builder();
    key.parts.add(this);
    Map<ExprId, Integer> positions = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      if (!(columns.get(i) instanceof AttributeReference column)
          || !key.add(column.dataType())
          || !key.add(column.metadata())) {
        return null;
      }
      // A column that is there twice is read from the same position both times.
      positions.putIfAbsent(column.exprId(), i);
      Collections.addAll(
          key.parts, column.name(), column.nullable(), positions.get(column.exprId()));
    }
    return key.addSurroundings() ? key.build() : null;
  }

  /** Each method returns false for what it cannot describe in full. */
  private static final class Builder {
    final List<Object> parts = new ArrayList<>();
    private boolean hasLoops;

    EncoderKey build() {
      return new EncoderKey(parts, hasLoops);
    }

    boolean addSurroundings() {
      SQLConf conf = SQLConf.get();
      // A subclass, such as a task's, has its settings elsewhere. An origin would stick to every
      // expression, and show in the messages of another query's errors.
      if (conf.getClass() != SQLConf.class || !isBlank(CurrentOrigin$.MODULE$.get())) {
        return false;
      }
      Map<String, String> settings = new HashMap<>();
      conf.settings()
          .forEach((name, value) -> {
            if (name.startsWith("spark.sql.")) {
              settings.put(name, value);
            }
          });
      Collections.addAll(parts, settings, conf.sessionLocalTimeZone());
      return settings.values().stream().noneMatch(value -> value.contains("${"));
    }

    private static boolean isBlank(Product origin) {
      for (int i = 0; i < origin.productArity(); i++) {
        if (!(origin.productElement(i) instanceof scala.Option<?> detail) || detail.isDefined()) {
          return false;
        }
      }
      return true;
    }

    boolean add(@Nullable Object part) {
      if (part == null) {
        return false;
      }
      if (isPlainValue(part)) {
        Collections.addAll(parts, part.getClass(), part);
        return true;
      }
      if (part instanceof Metadata metadata) {
        parts.add(metadata.equals(Metadata.empty()) ? "{}" : metadata.json());
        return true;
      }
      if (part instanceof scala.collection.Seq<?> fields) {
        parts.add(fields.length());
        return Scala.elements(fields, Object.class).stream().allMatch(this::add);
      }
      boolean loops =
          part instanceof ArrayType
              || part instanceof MapType
              || part instanceof AgnosticEncoders.IterableEncoder
              || part instanceof AgnosticEncoders.MapEncoder;
      hasLoops |= loops;
      return (loops
              || part instanceof StructField
              || part instanceof AgnosticEncoders.RowEncoder
              || part instanceof AgnosticEncoders.EncoderField)
          && addElements((Product) part);
    }

    private boolean addElements(Product product) {
      parts.add(product.getClass());
      for (int i = 0; i < product.productArity(); i++) {
        if (!add(product.productElement(i))) {
          return false;
        }
      }
      return true;
    }

    private static boolean isPlainValue(Object part) {
      return part instanceof String
          || part instanceof Boolean
          || part instanceof AtomicType
          || part instanceof NullType
          || part instanceof CalendarIntervalType
          || part instanceof AgnosticEncoders.LeafEncoder
          || part instanceof ClassTag
          || (part instanceof scala.Option<?> option && option.isEmpty());
    }
  }
}
