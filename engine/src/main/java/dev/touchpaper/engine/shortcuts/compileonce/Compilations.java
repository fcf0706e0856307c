package dev.touchpaper.engine.shortcuts.compileonce;

import dev.touchpaper.engine.cache.CacheFolder;
import dev.touchpaper.engine.cache.Key;
import dev.touchpaper.engine.cache.Seal;
import dev.touchpaper.engine.support.Recent;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.codehaus.janino.ClassBodyEvaluator;
import org.jspecify.annotations.Nullable;

/**
 * The compilations that are kept: the recent ones in memory, and all in the cache folder. There
 * they are encrypted, since generated code holds a query's literals.
 */
final class Compilations {
  private static final Recent<String, Compilation> RECENT = new Recent<>(1000);
  private static final AtomicBoolean TRIMMED = new AtomicBoolean();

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
      Seal seal = sealFor(source);
      byte[] stored = seal.encrypt(compilation.toBytes(LambdaNames.in(source)));
      if (CacheFolder.get().write(fileFor(seal), stored) && !TRIMMED.getAndSet(true)) {
        CacheFolder.get().trimInBackground();
      }
    } catch (IOException ignored) {
      // A name too long for the file's format, or no cipher; it stays in memory.
    }
  }

  private static @Nullable Compilation read(String source) {
    Seal seal = sealFor(source);
    Path file = fileFor(seal);
    byte[] bytes;
    // Not NIO, which fails in a task that has been interrupted.
    try (InputStream in = new FileInputStream(file.toFile())) {
      bytes = in.readAllBytes();
    } catch (IOException notThere) {
      return null;
    }
    try {
      return Compilation.fromBytes(seal.decrypt(bytes), LambdaNames.in(source));
    } catch (IOException e) {
      CacheFolder.get().discardDamaged(file);
      return null;
    }
  }

  private static Seal sealFor(String source) {
    return new Seal(new Key().add(FORMAT).add(COMPILER).add(LambdaNames.numbered(source)));
  }

  private static Path fileFor(Seal seal) {
    return CacheFolder.get().resolve("compiled", seal.fileName());
  }
}
