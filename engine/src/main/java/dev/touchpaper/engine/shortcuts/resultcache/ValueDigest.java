package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.reflect.Members;
import dev.touchpaper.engine.support.Library;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Product;

/** Adds data to a digest, bit for bit: scalars, rows and collections, each with its class. */
abstract class ValueDigest {
  /** Classes whose text is all that there is to a value. */
  private static final Pattern TEXTUAL =
      Pattern.compile(
          "java\\.time\\.(Local\\w+|Instant|Duration|Period|Zone(Offset|Region))"
              + "|scala\\.(math\\.Big(Decimal|Int)|runtime\\.BoxedUnit)");

  final Digest out;
  private final Map<Class<?>, Integer> classes = new HashMap<>();

  ValueDigest(Digest out) {
    this.out = out;
  }

  /** Adds a value that is not plain data. Its class has been added. */
  abstract void addOther(Object value) throws NotReusable;

  /** Adds a value of a class that is not Spark's, Scala's or the JDK's, or declines it. */
  abstract void addForeign(Object value) throws NotReusable;

  final void add(@Nullable Object value) throws NotReusable {
    if (value == null) {
      out.add(0);
      return;
    }
    Class<?> type = value.getClass();
    addClass(type);
    if (!Library.contains(type)) {
      addForeign(value);
    } else if (!addScalar(value) && !addContainer(value) && !addRarity(value)) {
      addOther(value);
    }
  }

  /** A name is spelled out once. That of a lambda's class differs in every JVM. */
  private void addClass(Class<?> type) throws NotReusable {
    Integer known = classes.get(type);
    if (known != null) {
      out.add(known);
    } else {
      classes.put(type, classes.size() + 2);
      out.add(1);
      out.add(type.isHidden() ? "" : type.getName());
    }
  }

  private boolean addScalar(Object value) throws NotReusable {
    if (value instanceof String text) {
      out.add(text);
    } else if (value instanceof Boolean truth) {
      out.add(truth ? 1 : 0);
    } else if (value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte) {
      out.add(((Number) value).longValue());
    } else if (value instanceof Double number) {
      out.add(Double.doubleToRawLongBits(number));
    } else if (value instanceof Float number) {
      out.add(Float.floatToRawIntBits(number));
    } else if (value instanceof UTF8String text) {
      out.add(text.getBytes());
    } else if (value instanceof byte[] bytes) {
      out.add(bytes);
    } else if (value instanceof Decimal number) {
      addAll(List.of(number.precision(), number.scale(), number.toJavaBigDecimal()));
    } else if (value instanceof BigDecimal
        || value instanceof BigInteger
        || value instanceof Character) {
      out.add(value.toString());
    } else if (value instanceof Enum<?> constant) {
      out.add(constant.name());
    } else if (value instanceof scala.Enumeration.Value constant) {
      out.add(constant.id());
    } else {
      return false;
    }
    return true;
  }

  private boolean addContainer(Object value) throws NotReusable {
    if (value instanceof scala.collection.Iterable<?> items && isCollection(value)) {
      addItems(items);
    } else if (value instanceof UnsafeRow row) {
      out.add(row.numFields());
      out.add(row.getBytes());
    } else if (value instanceof GenericInternalRow row) {
      add(row.values());
    } else if (value instanceof GenericRow row) {
      add(row.values());
      add(row.schema());
    } else if (value instanceof GenericArrayData array) {
      add(array.array());
    } else if (value instanceof UnsafeArrayData array) {
      out.add((byte[]) array.copy().getBaseObject());
    } else if (value instanceof MapData map) {
      add(map.keyArray());
      add(map.valueArray());
    } else if (value.getClass().isArray()) {
      int length = Array.getLength(value);
      out.expect(length);
      out.add(length);
      for (int i = 0; i < length; i++) {
        add(value instanceof Object[] objects ? objects[i] : Array.get(value, i));
      }
    } else {
      return false;
    }
    return true;
  }

  /** A StructType is a sequence too. */
  private static boolean isCollection(Object iterable) {
    return !(iterable instanceof org.apache.spark.sql.types.DataType);
  }

  private void addItems(scala.collection.Iterable<?> items) throws NotReusable {
    if (!items.hasDefiniteSize()) {
      // Its elements come from the user's code, whose exceptions must reach the user.
      throw new NotReusable("a lazy collection");
    }
    for (scala.collection.Iterator<?> each = items.iterator(); each.hasNext(); ) {
      out.add(1);
      add(each.next());
    }
    out.add(0);
  }

  private boolean addRarity(Object value) throws NotReusable {
    if (value instanceof Product) {
      return false;
    } else if (value instanceof CalendarInterval interval) {
      addAll(List.of(interval.months, interval.days, interval.microseconds));
    } else if (value instanceof java.sql.Timestamp time) {
      addAll(List.of(time.getTime(), time.getNanos()));
    } else if (value instanceof java.sql.Date date) {
      out.add(date.getTime());
    } else if (value instanceof Collection<?> items) {
      addAll(items);
    } else if (value instanceof Map<?, ?> map) {
      addAll(map.keySet());
      addAll(map.values());
    } else if (value.getClass().getName().equals("org.apache.spark.unsafe.types.VariantVal")) {
      addAll(List.of(Members.get(value, "getValue"), Members.get(value, "getMetadata")));
    } else if (TEXTUAL.matcher(value.getClass().getName()).matches()) {
      out.add(value.toString());
    } else {
      return false;
    }
    return true;
  }

  final void addAll(Collection<?> values) throws NotReusable {
    out.add(values.size());
    for (Object value : values) {
      add(value);
    }
  }
}
