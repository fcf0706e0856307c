package dev.touchpaper.assertions;

import java.lang.reflect.InvocationTargetException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.StringJoiner;

/** Spark 4's variants, reached by reflection so that one jar links on every Spark. */
final class Variants {
  private static final String VARIANT = "org.apache.spark.types.variant.Variant";

  private Variants() {}

  static Object parse(String json) {
    try {
      Object variant =
          Class.forName(VARIANT + "Builder")
              .getMethod("parseJson", String.class, boolean.class)
              .invoke(null, json, /* allowDuplicateKeys */ false);
      return rewrap(variant, "org.apache.spark.unsafe.types.VariantVal");
    } catch (InvocationTargetException e) {
      throw new IllegalArgumentException("write JSON", e.getCause());
    } catch (ReflectiveOperationException e) {
      throw unknownClasses(e);
    }
  }

  /** The variant as JSON, with its type in front of each value that JSON spells as a string. */
  static String describe(Object value) {
    try {
      return text(rewrap(value, VARIANT));
    } catch (InvocationTargetException e) {
      throw new IllegalArgumentException("A variant is malformed.", e.getCause());
    } catch (ReflectiveOperationException e) {
      throw unknownClasses(e);
    }
  }

  private static String text(Object variant) throws ReflectiveOperationException {
    Class<?> api = variant.getClass();
    String type = call(variant, "getType").toString();
    if (type.equals("OBJECT")) {
      StringJoiner members = new StringJoiner(",", "{", "}");
      for (int i = 0, size = (int) call(variant, "objectSize"); i < size; i++) {
        Object member = api.getMethod("getFieldAtIndex", int.class).invoke(variant, i);
        String key = (String) member.getClass().getField("key").get(member);
        members.add(Text.quote(key) + ":" + text(member.getClass().getField("value").get(member)));
      }
      return members.toString();
    } else if (type.equals("ARRAY")) {
      StringJoiner elements = new StringJoiner(",", "[", "]");
      for (int i = 0, size = (int) call(variant, "arraySize"); i < size; i++) {
        elements.add(text(api.getMethod("getElementAtIndex", int.class).invoke(variant, i)));
      }
      return elements.toString();
    }
    String json = (String) api.getMethod("toJson", ZoneId.class).invoke(variant, ZoneOffset.UTC);
    boolean passesForText = json.startsWith("\"") && !type.equals("STRING");
    return passesForText ? type.toLowerCase(Locale.ROOT) + " " + json : json;
  }

  /** Spark has one class for a variant in a Row and another for reading it, over the same bytes. */
  private static Object rewrap(Object variant, String className)
      throws ReflectiveOperationException {
    return Class.forName(className)
        .getConstructor(byte[].class, byte[].class)
        .newInstance(call(variant, "getValue"), call(variant, "getMetadata"));
  }

  private static Object call(Object target, String method) throws ReflectiveOperationException {
    return target.getClass().getMethod(method).invoke(target);
  }

  private static LinkageError unknownClasses(ReflectiveOperationException cause) {
    return new LinkageError(
        "This Spark's variant classes are not the ones Touchpaper knows", cause);
  }
}
