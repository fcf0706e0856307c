package dev.touchpaper.engine.shortcuts.generateonce;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.support.LruCache;
import dev.touchpaper.engine.support.SelfCheck;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The classes that Spark has generated, by what decides their code. */
final class GeneratedClasses {

  /**
   * A class, and what its code refers to.
   *
   * @param source kept only for the self-check
   */
  record Generated(GeneratedClass type, List<Object> references, String source) {
    Object newInstance(Object... moreReferences) {
      List<Object> all = new ArrayList<>(references);
      Collections.addAll(all, moreReferences);
      return type.generate(all.toArray());
    }
  }

  /**
   * A lookup that Spark is now answering. Its key is kept, because generating code fills in the
   * expressions' lazy fields, and they would then give another.
   */
  private record Miss(GeneratedClasses table, List<Object> key, Object expressions) {}

  private static final ThreadLocal<@Nullable Miss> MISS = new ThreadLocal<>();
  private static final ThreadLocal<String> LAST_SOURCE = ThreadLocal.withInitial(String::new);

  private final LruCache<List<Object>, Generated> known;

  GeneratedClasses(int capacity) {
    known = new LruCache<>(capacity);
  }

  /** Returns null to have Spark generate the code, and then call {@link #generated}. */
  @Nullable Generated find(@Nullable List<Object> key, Object expressions) {
    Generated generated = key == null ? null : known.get(key);
    if (generated != null) {
      Shortcut.GENERATE_ONCE.ran();
      if (!SelfCheck.ON) {
        return generated;
      }
    }
    MISS.set(key == null ? null : new Miss(this, key, expressions));
    return null;
  }

  static void compiling(String source) {
    if (SelfCheck.ON) {
      LAST_SOURCE.set(source);
    }
  }

  @SuppressWarnings("ReferenceEquality") // It must be the very list that missed.
  static void generated(Object expressions, GeneratedClass type, List<Object> references) {
    Miss miss = MISS.get();
    MISS.remove();
    if (miss == null || miss.expressions != expressions) {
      return;
    }
    Generated earlier = SelfCheck.ON ? miss.table.known.get(miss.key) : null;
    if (earlier != null) {
      SelfCheck.compare(
          Shortcut.GENERATE_ONCE,
          "the generated code",
          List.of(references, LAST_SOURCE.get()),
          List.of(earlier.references, earlier.source));
    } else if (references.stream().allMatch(GeneratedClasses::canBeShared)) {
      miss.table.known.put(
          miss.key, new Generated(type, List.copyOf(references), LAST_SOURCE.get()));
    }
  }

  private static boolean canBeShared(Object reference) {
    return reference instanceof String || reference instanceof UTF8String;
  }

  void clear() {
    known.clear();
  }
}
