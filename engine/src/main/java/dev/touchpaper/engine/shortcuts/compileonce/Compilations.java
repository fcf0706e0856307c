package dev.touchpaper.engine.shortcuts.compileonce;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.cache.Seal;
import dev.touchpaper.core.cache.SealedFiles;
import dev.touchpaper.engine.support.LruCache;
import java.io.IOException;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.codehaus.janino.ClassBodyEvaluator;
import org.jspecify.annotations.Nullable;

/**
 * The compilations that are kept: the recent ones in memory, and all in the cache folder. There
 * they are encrypted, since generated code holds a query's literals.
 */
final class Compilations {
  private static final LruCache<String, Compilation> RECENT = new LruCache<>(1000);
  private static final SealedFiles FILES = new SealedFiles("compiled");

  /**
   * Changes with {@link Compilation#toBytes}, so that engines of different ages can share a cache.
   */
  private static final int FORMAT = 1;

  /** Janino, and the Spark that configures it. */
  private static final String COMPILER =
      Fingerprint.of(ClassBodyEvaluator.class).digest()
          + Fingerprint.of(GeneratedClass.class).digest()
          + Runtime.version();

  private Compilations() {}

  static @Nullable Compilation find(String source, ClassLoader loader) {
    Compilation compilation = RECENT.get(source);
    if (compilation != null && compilation.isValidFor(loader)) {
      return compilation;
    }
    compilation = read(source);
    if (compilation == null || !compilation.isValidFor(loader)) {
      return null;
    }
    RECENT.put(source, compilation);
    return compilation;
  }

  static void keep(String source, Compilation compilation) {
    RECENT.put(source, compilation);
    try {
      FILES.write(sealFor(source), compilation.toBytes(LambdaNames.in(source)));
    } catch (IOException ignored) {
      // A name is too long for the file's format, so the compilation stays in memory.
    }
  }

  private static @Nullable Compilation read(String source) {
    byte[] bytes = FILES.read(sealFor(source));
    try {
      return bytes == null ? null : Compilation.fromBytes(bytes, LambdaNames.in(source));
    } catch (IOException e) {
      return null;
    }
  }

  private static Seal sealFor(String source) {
    return new Seal(new Key().add(FORMAT).add(COMPILER).add(LambdaNames.numbered(source)));
  }
}
