package dev.touchpaper.engine.shortcuts.rowencoders;

import dev.touchpaper.engine.reflect.Scala;
import dev.touchpaper.engine.support.IdentityMemo;
import dev.touchpaper.engine.support.Library;
import dev.touchpaper.engine.support.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.analysis.Analyzer;

/** Tells an analyzer that runs only Spark's own rules from one that has been extended. */
final class Analyzers {
  private static final Pattern SPARK_JAR =
      Pattern.compile("spark-(catalyst|sql|hive)_2\\.1[23]-[\\d.]+jar");

  /** Delta Lake and Iceberg keep their rules in Spark's packages, so the jar has to tell. */
  private static final ClassValue<Boolean> IS_SPARKS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Library.contains(type) && Origin.of(type).filter(Analyzers::isSparks).isPresent();
        }
      };

  private static final IdentityMemo<Boolean> IS_STOCK = new IdentityMemo<>(64);

  private Analyzers() {}

  static boolean isStock(Analyzer analyzer) {
    Boolean isStock = IS_STOCK.get(analyzer);
    if (isStock == null) {
      List<Object> code = Scala.list(analyzer, "extendedCheckRules", Object.class);
      code.add(analyzer);
      for (Object batch : Scala.list(analyzer, "batches", Object.class)) {
        code.addAll(Scala.list(batch, "rules", Object.class));
      }
      isStock = code.stream().map(Object::getClass).allMatch(IS_SPARKS::get);
      IS_STOCK.put(analyzer, isStock);
    }
    return isStock;
  }

  /** A rule that the engine has patched comes from the overlay, in the cache. */
  private static boolean isSparks(Path jar) {
    String name = String.valueOf(jar.getFileName());
    return SPARK_JAR.matcher(name).matches() || jar.endsWith(Path.of("overlays", name));
  }
}
