package dev.touchpaper.engine.shortcuts.closurescan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.support.SelfCheck;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.jspecify.annotations.Nullable;

/** Reads each class once, and scans each of its methods once. */
public final class ScanHooks {
  private static final String CLEANER = "org.apache.spark.util.ClosureCleaner$";
  private static final String RETURN = "scala/runtime/NonLocalReturnControl";

  private static final ClassValue<AtomicReference<ClassReader>> READERS =
      new ClassValue<>() {
        @Override
        protected AtomicReference<ClassReader> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  /** The method that the finder which was made last on this thread looks at. */
  private static final ThreadLocal<Object> TARGET = new ThreadLocal<>();

  private ScanHooks() {}

  /** A class file, and what is known about it. */
  private static final class ScannedClass extends ClassReader {
    final boolean mentionsReturn;
    final Set<Object> methodsWithoutReturn = ConcurrentHashMap.newKeySet();

    ScannedClass(byte[] classFile) {
      super(classFile);
      mentionsReturn = new String(classFile, 0, header, ISO_8859_1).contains(RETURN);
    }
  }

  @Instead(CLEANER + "#getClassReader")
  public static @Nullable ClassReader known(@Arg(0) Class<?> type) {
    return SelfCheck.ON ? null : READERS.get(type).get();
  }

  @After(CLEANER + "#getClassReader")
  @SuppressWarnings("deprecation") // The only way to the bytes.
  public static @Nullable ClassReader remember(
      @Nullable ClassReader reader, @Arg(0) Class<?> type) {
    if (reader == null || reader instanceof ScannedClass) {
      return reader;
    }
    ClassReader earlier = READERS.get(type).get();
    if (SelfCheck.ON && earlier != null) {
      SelfCheck.compare(Shortcut.CLOSURE_SCAN, "the class file of " + type, reader.b, earlier.b);
      return earlier;
    }
    ClassReader scanned = new ScannedClass(reader.b);
    READERS.get(type).set(scanned);
    return scanned;
  }

  @After("org.apache.spark.util.ReturnStatementFinder#<init>")
  public static void finderMade(@Arg(0) Object methodName) {
    TARGET.set(methodName);
  }

  @Redirect(value = CLEANER + "#clean", call = "org.apache.xbean.asm9.ClassReader#accept")
  public static void scan(ClassReader reader, ClassVisitor visitor, int flags) {
    Object target = TARGET.get();
    TARGET.remove();
    if (target == null
        || !(reader instanceof ScannedClass scanned)
        || !visitor.getClass().getName().endsWith(".ReturnStatementFinder")) {
      reader.accept(visitor, flags);
    } else if (!scanned.mentionsReturn || scanned.methodsWithoutReturn.contains(target)) {
      Shortcut.CLOSURE_SCAN.ran();
      if (SelfCheck.ON) {
        requireNoReturn(reader, visitor, flags);
      }
    } else {
      reader.accept(visitor, flags);
      scanned.methodsWithoutReturn.add(target);
    }
  }

  private static void requireNoReturn(ClassReader reader, ClassVisitor finder, int flags) {
    try {
      reader.accept(finder, flags);
      SelfCheck.agrees();
    } catch (Exception e) { // Scala throws the finder's checked exception undeclared.
      throw SelfCheck.differs(Shortcut.CLOSURE_SCAN, reader.getClassName() + " gives " + e);
    }
  }
}
