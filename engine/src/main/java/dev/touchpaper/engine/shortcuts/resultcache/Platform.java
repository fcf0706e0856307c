package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.files.JarChecksum;
import java.io.IOException;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/** What a query runs on: Spark's jars and its libraries', the JDK and the JVM's defaults. */
final class Platform {
  private static final String SPARK = "org/apache/spark/";

  /** A class in each library that takes part in a query. */
  private static final List<String> LIBRARIES =
      List.of(
          SPARK + "rdd/UnionRDD",
          SPARK + "sql/execution/SortExec",
          SPARK + "sql/catalyst/optimizer/Optimizer",
          SPARK + "sql/types/Decimal",
          SPARK + "unsafe/types/UTF8String",
          "scala/Predef",
          "org/codehaus/janino/Parser",
          "com/fasterxml/jackson/core/JsonFactory",
          "com/fasterxml/jackson/databind/ObjectMapper",
          "org/json4s/Formats",
          "com/univocity/parsers/csv/CsvParser",
          "org/apache/parquet/column/Encoding",
          "org/apache/parquet/hadoop/ParquetReader",
          "org/apache/orc/OrcFile",
          "org/apache/hadoop/io/Text",
          "org/apache/hadoop/hive/common/type/HiveDecimal",
          "org/apache/arrow/vector/ValueVector",
          "org/apache/commons/lang3/StringUtils",
          "org/apache/commons/text/StringEscapeUtils",
          "org/apache/commons/codec/binary/Base64",
          "org/apache/commons/math3/util/FastMath",
          "org/apache/datasketches/hll/HllSketch",
          "com/ibm/icu/text/Collator",
          "com/esotericsoftware/kryo/Kryo",
          "com/github/luben/zstd/Zstd",
          "net/jpountz/lz4/LZ4Factory",
          "org/xerial/snappy/Snappy",
          "net/razorvine/pickle/Unpickler");

  private static final List<String> PROPERTIES =
      List.of("os.arch", "java.vendor", "java.locale.providers", "line.separator");

  /** Some of Spark's defaults come from variables. These others only say where things are. */
  private static final Pattern VARIABLES =
      Pattern.compile("SPARK_(?!(.*_)?(HOME|DIRS?|IP|HOSTNAME|USER|OPTS|VERSION|PATH)$).*");

  private static @Nullable String lasting;
  private static @Nullable String obstacle;

  private Platform() {}

  static void addTo(Digest out) throws NotReusable {
    out.add(lasting());
    out.add(TimeZone.getDefault().getID());
    out.add(TimeZone.getDefault().getRawOffset());
    out.add(Locale.getDefault().toString());
    out.add(Locale.getDefault(Locale.Category.FORMAT).toString());
    out.add(Utils.isTesting() ? 1 : 0);
  }

  private static synchronized String lasting() throws NotReusable {
    if (lasting == null && obstacle == null) {
      try {
        Key key = new Key().add(jarsOf(QueryExecution.class.getClassLoader()));
        key.add(Runtime.version()).add(Charset.defaultCharset());
        key.add(UnsafeRow.class.desiredAssertionStatus());
        PROPERTIES.forEach(name -> key.add(System.getProperty(name, "")));
        TreeMap<String, String> variables = new TreeMap<>(System.getenv());
        variables.keySet().removeIf(name -> !VARIABLES.matcher(name).matches());
        lasting = key.add(variables).toString();
      } catch (NotReusable e) {
        obstacle = e.reason();
      } catch (IOException | RuntimeException e) {
        obstacle = "a Spark whose jars cannot be read";
      }
    }
    if (lasting == null) {
      throw new NotReusable(String.valueOf(obstacle));
    }
    return lasting;
  }

  /** In the order in which they hide each other's classes, and whatever their paths and times. */
  private static List<Object> jarsOf(ClassLoader loader) throws IOException, NotReusable {
    Set<Path> jars = new LinkedHashSet<>();
    for (String library : LIBRARIES) {
      for (URL copy : Collections.list(loader.getResources(library + ".class"))) {
        jars.add(CodeSources.fileOf(copy));
      }
    }
    Set<Path> withSparksPackages = new LinkedHashSet<>();
    for (URL root : Collections.list(loader.getResources(SPARK))) {
      Path place = CodeSources.fileOf(root);
      if (Files.isDirectory(place)) {
        requireNoCopies(place, loader);
      } else {
        withSparksPackages.add(place);
      }
    }
    withSparksPackages.removeAll(jars);
    return List.of(checksumsOf(jars), new TreeSet<>(checksumsOf(withSparksPackages)));
  }

  private static List<String> checksumsOf(Set<Path> jars) throws IOException {
    List<String> checksums = new ArrayList<>();
    for (Path jar : jars) {
      // The engine's patched classes are in the cache folder.
      if (!CacheFolder.ofThisJvm().contains(jar)) {
        checksums.add(JarChecksum.of(jar));
      }
    }
    return checksums;
  }

  /** Projects do put classes into Spark's packages, and a few replace one of Spark's that way. */
  private static void requireNoCopies(Path folder, ClassLoader loader)
      throws IOException, NotReusable {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        String name = SPARK + folder.relativize(file).toString().replace('\\', '/');
        if (Collections.list(loader.getResources(name)).size() > 1) {
          throw new NotReusable("the project's own copy of " + name);
        }
      }
    }
  }
}
