package dev.touchpaper.engine.shortcuts.bookkeeping;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.support.LruCache;
import dev.touchpaper.engine.support.SelfCheck;
import java.util.Arrays;
import java.util.List;
import scala.Function1;
import scala.util.matching.Regex;

/**
 * Under a test framework a stack is over a hundred frames deep, and Spark describes them all to
 * keep twenty.
 */
public final class CallSiteHooks {
  /** The hook's and the bridge's. */
  private static final int OWN_FRAMES = 2;

  private static final LruCache<List<Object>, scala.Option<String>> MATCHES = new LruCache<>(2000);

  private CallSiteHooks() {}

  @Redirect(
      value = "org.apache.spark.util.Utils$#getCallSite",
      call = "java.lang.Thread#getStackTrace")
  public static StackTraceElement[] topOfStack(
      Thread current, @Arg(0) Function1<Object, Object> isSparkClass) {
    Shortcut.BOOKKEEPING.ran();
    StackTraceElement[] stack = new Throwable().getStackTrace();
    int firstOfUser = OWN_FRAMES;
    while (firstOfUser < stack.length
        && mayBeSkipped(stack[firstOfUser].getClassName(), isSparkClass)) {
      firstOfUser++;
    }
    long end = firstOfUser + 1L + Math.max(0, Integer.getInteger("spark.callstack.depth", 20));
    return Arrays.copyOfRange(stack, OWN_FRAMES, (int) Math.min(stack.length, end));
  }

  @Redirect(
      value = "org.apache.spark.util.Utils$#sparkInternalExclusionFunction",
      call = "scala.util.matching.Regex#findFirstIn")
  public static scala.Option<String> match(Regex sparkPackages, CharSequence className) {
    List<Object> key = List.of(sparkPackages, className);
    scala.Option<String> match = MATCHES.get(key);
    if (match == null) {
      match = sparkPackages.findFirstIn(className);
      MATCHES.put(key, match);
    } else if (SelfCheck.ON) {
      SelfCheck.compare(
          Shortcut.BOOKKEEPING, "a package", sparkPackages.findFirstIn(className), match);
    }
    return match;
  }

  /** Keeping too many frames does no harm, and Spark's test is two regular expressions. */
  private static boolean mayBeSkipped(String className, Function1<Object, Object> isSparkClass) {
    return className.startsWith("org.apache.spark.") || (Boolean) isSparkClass.apply(className);
  }
}
