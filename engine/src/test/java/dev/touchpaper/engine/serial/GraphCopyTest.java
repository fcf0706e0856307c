package dev.touchpaper.engine.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.touchpaper.core.jvm.JdkInternals;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.Date;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Java serialization is the specification: a copy must serialize to the bytes that its copy does.
 */
class GraphCopyTest {
  private static final ClassLoader LOADER = GraphCopyTest.class.getClassLoader();

  @BeforeAll
  static void openModules() {
    JdkInternals.openModulesForSpark();
  }

  /** Without a state, generate-once would pass over every projection of a struct. */
  @Test
  void anArrayOfSparksObjectsHasAStateAndOneOfTheUsersHasNone() {
    assertThat(CompactForm.stateOf(new StructType().add("id", "long"), LOADER, 1 << 20))
        .isNotNull();
    assertThat(CompactForm.stateOf(new GraphCopyTest[0], LOADER, 1 << 20)).isNull();
  }

  @Test
  void theDeepestGraphIsWrittenFromAThreadWithLittleStack() throws Exception {
    Object[] chain = {};
    for (int depth = 1; depth < GraphWriter.MAX_DEPTH; depth++) {
      chain = new Object[] {chain};
    }
    Object[] deepest = chain;
    FutureTask<?> write = new FutureTask<>(() -> CompactForm.write(deepest, LOADER, 1 << 20));

    new Thread(null, write, "small stack", 1).start();

    assertThat(write.get()).isNotNull();
    assertThat(CompactForm.write(new Object[] {deepest}, LOADER, 1 << 20)).isNull();
  }

  private static Object copy(Object original) throws Throwable {
    return GraphReader.read(new GraphWriter(LOADER, 1 << 24, false).message(original));
  }

  private static byte[] serialized(Object object) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(object);
    }
    return bytes.toByteArray();
  }

  private static void assertCopiesAsJavaDoes(Object original) throws Throwable {
    Object expected =
        new ObjectInputStream(new ByteArrayInputStream(serialized(original))).readObject();
    assertThat(serialized(copy(original))).isEqualTo(serialized(expected));
  }

  @SuppressWarnings({"JdkObsolete", "JavaUtilDate", "UnnecessaryStringBuilder"})
  static List<Object> values() {
    Properties properties = new Properties();
    properties.put("key", "value");
    return List.of(
        "",
        "latin é",
        "wide ☃ \uD83D",
        'c',
        (byte) 1,
        (short) -2,
        3,
        -4L,
        0.5f,
        -0.0,
        true,
        new int[] {1, -1},
        new boolean[] {true},
        new double[0],
        new long[][] {{1}, null},
        new BigDecimal("-1.10"),
        BigInteger.TEN.pow(40),
        Locale.GERMANY,
        new UUID(1, 2),
        new Date(5),
        Instant.EPOCH,
        ZoneId.of("Asia/Tokyo"),
        LocalDate.of(2020, 2, 29),
        TimeZone.getTimeZone("Asia/Tokyo"),
        TimeUnit.DAYS,
        int.class,
        String[].class,
        new Random(3),
        BitSet.valueOf(new long[] {5}),
        new StringBuilder("text"),
        new StringBuffer("text"),
        new Vector<>(List.of(1)),
        properties,
        new ConcurrentHashMap<>(Map.of(1, 2)),
        new TreeMap<>(Map.of(1, 2)),
        EnumSet.of(TimeUnit.DAYS),
        List.of(1, "x"),
        Pattern.compile("a+"),
        URI.create("file:/a"),
        new File("a"),
        new AtomicLong(4),
        new IllegalStateException("outer", new IOException("inner")),
        StructType.fromDDL("a int, b map<string, array<decimal(9,2)>>"),
        StorageLevel.DISK_ONLY(),
        scala.Option.empty(),
        ScalaLists.prepend(null, ScalaLists.prepend("x", ScalaLists.empty())));
  }

  @ParameterizedTest
  @MethodSource("values")
  void libraryValues(Object value) throws Throwable {
    assertCopiesAsJavaDoes(value);
  }

  static class NotSerializable {
    int setByConstructor = 7;
  }

  @SuppressWarnings("serial")
  static class Node extends NotSerializable implements Serializable {
    final long weight;
    transient String dropped = "kept";
    Object left;
    Object right;

    Node(long weight) {
      this.weight = weight;
    }
  }

  @Test
  void transientFieldsAreResetAndPlainSuperclassesConstructed() throws Throwable {
    Node node = new Node(1);
    node.setByConstructor = 8;

    Node copy = (Node) copy(node);

    assertThat(copy.dropped).isNull();
    assertThat(copy.setByConstructor).isEqualTo(7);
  }

  @Test
  void aUsersLambdaIsResolvedAsUsual() throws Throwable {
    int[] captured = {41};
    IntSupplier copy = (IntSupplier) copy((IntSupplier & Serializable) () -> ++captured[0]);

    assertThat(copy.getAsInt()).isEqualTo(42);
    assertThat(captured).containsExactly(41);
  }

  record Point(int x) implements Serializable {}

  @SuppressWarnings("serial")
  static class SelfWritten implements Serializable {
    private void writeObject(ObjectOutputStream out) {
      throw new AssertionError("only Java serialization may call this");
    }
  }

  static List<Object> unusual() {
    Node cycle = new Node(0);
    cycle.left = ScalaLists.prepend(cycle, ScalaLists.empty());
    return List.of(new Object(), new Point(1), new SelfWritten(), cycle.left, new byte[1 << 24]);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("unusual")
  void whatIsUnusualIsLeftToJava(Object value) {
    assertThatThrownBy(() -> copy(value)).isInstanceOf(Unsupported.class);
  }

  @Test
  void aClassThatTasksCannotSeeIsLeftToJava() {
    assertThat(CompactForm.write(new Node(1), ClassLoader.getPlatformClassLoader(), 1000)).isNull();
  }
}
