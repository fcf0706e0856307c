package dev.touchpaper.engine.serial;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** Seeded object graphs, with cycles and shared objects, whose hooks log each call. */
@SuppressWarnings({"serial", "unused", "JdkObsolete"})
final class RandomGraphs {
  static final List<String> CALLS = new ArrayList<>();

  private final Random random;
  private final boolean withUsersWriters;
  private final List<Object> made = new ArrayList<>(GraphCopyTest.values());

  /**
   * @param withUsersWriters whether to include what only Java serialization may write
   */
  RandomGraphs(long seed, boolean withUsersWriters) {
    this.random = new Random(seed);
    this.withUsersWriters = withUsersWriters;
    // Its reader takes a stack trace, and so no two copies are alike.
    made.removeIf(Throwable.class::isInstance);
  }

  Object next(int depth) {
    if (depth == 0 || random.nextInt(6) == 0) {
      return made.get(made.size() - 1 - random.nextInt(random.nextBoolean() ? 5 : made.size()));
    }
    Object object =
        withUsersWriters && random.nextInt(8) == 0 ? usersWriter(depth - 1) : ordinary(depth - 1);
    made.add(object);
    return object;
  }

  private Object ordinary(int depth) {
    return switch (random.nextInt(12)) {
      case 0 -> new Object[] {next(depth), null, next(depth)};
      case 1 -> new ArrayList<>(Arrays.asList(next(depth), next(depth)));
      case 2 -> new LinkedList<>(List.of(next(depth)));
      case 3 -> new HashMap<>(Map.of("key", next(depth), random.nextInt(), next(depth)));
      case 4 ->
          ScalaLists.prepend(next(depth), ScalaLists.prepend(next(depth), ScalaLists.empty()));
      case 5 -> new Tuple2<>(next(depth), UTF8String.fromString("é".repeat(random.nextInt(4000))));
      case 6 -> new double[] {anyDouble(), anyDouble()};
      case 7 -> new float[] {Float.intBitsToFloat(0x7fc00000 | random.nextInt(100))};
      case 8 -> lambdaOf(next(depth), anyDouble());
      case 9 -> new Resolves(next(depth));
      default -> {
        Fields fields = new Fields(anyDouble());
        made.add(fields); // Before what it holds, so that those can lead back to it.
        fields.first = next(depth);
        fields.second = next(depth);
        yield fields;
      }
    };
  }

  private Object usersWriter(int depth) {
    return switch (random.nextInt(9)) {
      case 0 -> new Writes(next(depth));
      case 1 -> new Replaces(next(depth));
      case 2 -> new External().holding(next(depth));
      case 3 -> new Validates();
      case 4 -> new Named(random.nextInt());
      case 5 -> new Pair(next(depth), anyDouble());
      case 6 -> new OwnMap();
      case 7 -> new OwnAccumulator();
      default -> new Object();
    };
  }

  private double anyDouble() {
    return Double.longBitsToDouble(random.nextLong() | (random.nextBoolean() ? 0x7ff8L << 48 : 0));
  }

  private static Object lambdaOf(Object held, double number) {
    return (Supplier<Object> & Serializable) () -> number > 0 ? held : null;
  }

  static class Constructed {
    int setByConstructor = 7;

    Constructed() {
      CALLS.add("constructor");
    }
  }

  static final class Fields extends Constructed implements Serializable {
    final double number;
    transient String dropped = "kept";
    Object first;
    Object second;

    Fields(double number) {
      this.number = number;
      setByConstructor = 8;
    }
  }

  static final class Resolves implements Serializable {
    private final Object held;

    Resolves(Object held) {
      this.held = held;
    }

    private Object readResolve() {
      CALLS.add("readResolve");
      return new Object[] {held};
    }
  }

  static final class Writes implements Serializable {
    private transient Object held;

    Writes(Object held) {
      this.held = held;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      CALLS.add("writeObject");
      out.writeUnshared(held);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      CALLS.add("readObject");
      held = in.readUnshared();
    }

    private void readObjectNoData() {
      CALLS.add("readObjectNoData");
    }
  }

  static final class Replaces implements Serializable {
    private final Object held;

    Replaces(Object held) {
      this.held = held;
    }

    private Object writeReplace() {
      CALLS.add("writeReplace");
      return new Resolves(held);
    }
  }

  public static final class External implements Externalizable {
    private Object held;

    External holding(Object value) {
      held = value;
      return this;
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      CALLS.add("writeExternal");
      out.writeObject(held);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      CALLS.add("readExternal");
      held = in.readObject();
    }
  }

  static final class Validates implements Serializable {
    private void readObject(ObjectInputStream in) throws IOException {
      in.registerValidation(() -> CALLS.add("validateObject"), 0);
    }
  }

  static final class Named implements Serializable {
    private static final ObjectStreamField[] serialPersistentFields = {
      new ObjectStreamField("kept", int.class)
    };
    private final int kept;
    private final int dropped;

    Named(int value) {
      kept = value;
      dropped = value;
    }
  }

  record Pair(Object held, double number) implements Serializable {
    Pair {
      CALLS.add("canonical constructor");
    }
  }

  /** It inherits a {@code writeObject} that calls its own code. */
  static final class OwnMap extends TreeMap<String, String> {
    @Override
    public Set<Map.Entry<String, String>> entrySet() {
      CALLS.add("entrySet");
      return super.entrySet();
    }
  }

  static final class OwnAccumulator extends LongAccumulator {
    @Override
    public boolean isZero() {
      CALLS.add("isZero");
      return false;
    }
  }
}
