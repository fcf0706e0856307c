package dev.touchpaper.engine.shortcuts.rowencoders;

import dev.touchpaper.engine.reflect.Scala;
import dev.touchpaper.engine.support.IdentityMemo;
import dev.touchpaper.engine.support.Library;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.Analyzer;

/** Tells an analyzer that runs only Spark's own rules from one that has been extended. */
final class Analyzers {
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
      isStock = code.stream().map(Object::getClass).allMatch(Library::isStock);
      IS_STOCK.put(analyzer, isStock);
    }
    return isStock;
  }
}
