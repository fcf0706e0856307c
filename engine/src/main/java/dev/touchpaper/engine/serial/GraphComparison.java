package dev.touchpaper.engine.serial;

import dev.touchpaper.core.jvm.JdkInternals;
import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares two object graphs field by field, transient fields included: the same classes, the same
 * bits, and the same objects shared. It calls no {@code equals} method of theirs.
 */
public final class GraphComparison {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            for (Field field : each.getDeclaredFields()) {
              // A string fills in its hash when it is first asked for it.
              if (!Modifier.isStatic(field.getModifiers())
                  && (type != String.class || !field.getName().startsWith("hash"))) {
                fields.add(JdkInternals.unlocked(field));
              }
            }
          }
          fields.sort(Comparator.comparing(Field::getName));
          return fields;
        }
      };

  /** Two objects to compare, and the field or array that holds them. */
  private record Pair(@Nullable Object expected, @Nullable Object actual, Object place) {}

  private final Deque<Pair> pending = new ArrayDeque<>();
  private final IdentityHashMap<Object, Object> counterparts = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Object> reached = new IdentityHashMap<>();

  private GraphComparison() {}

  /** Describes the first difference, if there is one. */
  public static Optional<String> difference(@Nullable Object expected, @Nullable Object actual) {
    GraphComparison comparison = new GraphComparison();
    comparison.pending.push(new Pair(expected, actual, "the root"));
    while (!comparison.pending.isEmpty()) {
      Pair pair = comparison.pending.pop();
      String difference = comparison.compare(pair.expected, pair.actual);
      if (difference != null) {
        return Optional.of(pair.place + " has " + difference);
      }
    }
    return Optional.empty();
  }

  private @Nullable String compare(@Nullable Object expected, @Nullable Object actual) {
    if (expected == actual) {
      return null;
    }
    if (expected == null || actual == null || !kindOf(expected).equals(kindOf(actual))) {
      return kindOf(actual) + " for " + kindOf(expected);
    }
    Class<?> type = expected.getClass();
    if (isOpaque(expected) || (type.isHidden() && FIELDS.get(type).isEmpty())) {
      return null;
    }
    Object counterpart = counterparts.put(expected, actual);
    if (counterpart != null || reached.put(actual, expected) != null) {
      return counterpart == actual ? null : kindOf(actual) + " that is shared in another way";
    }
    if (type.isArray()) {
      return compareArrays(expected, actual);
    }
    List<Integer> expectedHashes = keyHashes(expected);
    List<Integer> actualHashes = keyHashes(actual);
    if (!expectedHashes.equals(actualHashes)) {
      // Keys that hash by identity have other places in every copy.
      return expectedHashes.size() == actualHashes.size() ? null : "another number of keys";
    }
    return compareFields(expected, actual);
  }

  /** Each place that makes a lambda, Java's deserialization among them, has a class of its own. */
  private static String kindOf(@Nullable Object object) {
    if (object == null) {
      return "null";
    }
    Class<?> type = object.getClass();
    return type.isHidden() ? "a lambda of " + type.getNestHost().getName() : "a " + type.getName();
  }

  /** What a {@code readObject} method may make afresh, and that no two copies have alike. */
  private static boolean isOpaque(Object object) {
    return object instanceof ThreadLocal
        || object instanceof Reference
        || object instanceof ClassLoader;
  }

  /** Sorted; empty for anything but a hash table. */
  private static List<Integer> keyHashes(Object object) {
    List<Integer> hashes = new ArrayList<>();
    if (object.getClass().getName().contains("Hash")) {
      for (Object key : keysOf(object)) {
        hashes.add(Objects.hashCode(key));
      }
      hashes.sort(null);
    }
    return hashes;
  }

  private static Iterable<?> keysOf(Object table) {
    if (table instanceof Map<?, ?> map) {
      return map.keySet();
    }
    if (table instanceof Set<?> set) {
      return set;
    }
    List<Object> keys = new ArrayList<>();
    if (table instanceof scala.collection.Map<?, ?> map) {
      map.keysIterator().foreach(keys::add);
    } else if (table instanceof scala.collection.Set<?> set) {
      set.foreach(keys::add);
    }
    return keys;
  }

  private @Nullable String compareArrays(Object expected, Object actual) {
    int length = Array.getLength(expected);
    if (length != Array.getLength(actual)) {
      return Array.getLength(actual) + " elements for " + length;
    }
    if (expected instanceof byte[] bytes) {
      return Arrays.equals(bytes, (byte[]) actual) ? null : "other bytes";
    }
    boolean primitive = expected.getClass().getComponentType().isPrimitive();
    for (int i = 0; i < length; i++) {
      if (!primitive) {
        pending.push(new Pair(Array.get(expected, i), Array.get(actual, i), expected.getClass()));
      } else if (!bits(Array.get(expected, i)).equals(bits(Array.get(actual, i)))) {
        return "another value at " + i;
      }
    }
    return null;
  }

  private @Nullable String compareFields(Object expected, Object actual) {
    List<Field> expectedFields = FIELDS.get(expected.getClass());
    List<Field> actualFields = FIELDS.get(actual.getClass());
    if (expectedFields.size() != actualFields.size()) {
      return "a lambda that captures other values";
    }
    try {
      for (int i = 0; i < expectedFields.size(); i++) {
        Field field = expectedFields.get(i);
        Object one = field.get(expected);
        Object other = actualFields.get(i).get(actual);
        if (!field.getType().isPrimitive()) {
          pending.push(new Pair(one, other, field));
        } else if (!bits(one).equals(bits(other))) {
          return "another value in " + field;
        }
      }
      return null;
    } catch (IllegalAccessException e) {
      throw new LinkageError("the field was unlocked", e);
    }
  }

  private static Object bits(Object primitive) {
    if (primitive instanceof Double number) {
      return Double.doubleToRawLongBits(number);
    }
    return primitive instanceof Float number ? Float.floatToRawIntBits(number) : primitive;
  }
}
