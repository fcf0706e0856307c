package dev.touchpaper.engine.shortcuts.bookkeeping;

import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Redirect;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import scala.Function1;

/** Under a test framework a stack is over a hundred frames deep, and Spark reads only its top. */
public final class StackHooks {
  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.SHOW_REFLECT_FRAMES);

  /**
   * This class's two frames and the bridge's, where Spark's caller would see {@code getStackTrace}.
   */
  private static final int OWN_FRAMES = 3;

  private StackHooks() {}

  @Redirect(
      value = "org.apache.spark.util.Utils$#getCallSite",
      call = "java.lang.Thread#getStackTrace")
  public static StackTraceElement[] forCallSite(
      Thread current, @Arg(0) Function1<Object, Object> isSparkClass) {
    int shown = Integer.getInteger("spark.callstack.depth", 20);
    return top(frame -> !(Boolean) isSparkClass.apply(frame.getClassName()), shown);
  }

  @Redirect(
      value = "org.apache.spark.rdd.RDDOperationScope$#withScope",
      call = "java.lang.Thread#getStackTrace")
  public static StackTraceElement[] forScopeName(Thread current) {
    return top(frame -> !frame.getMethodName().equals("withScope"), 0);
  }

  /** The frames down to the first one that is wanted, and this many more. */
  private static StackTraceElement[] top(Predicate<StackWalker.StackFrame> wanted, int more) {
    Shortcut.BOOKKEEPING.ran();
    return WALKER.walk(
        stack -> {
          List<StackTraceElement> top = new ArrayList<>();
          int left = -1;
          for (Iterator<StackWalker.StackFrame> frames = stack.skip(OWN_FRAMES).iterator();
              left != 0 && frames.hasNext(); ) {
            StackWalker.StackFrame frame = frames.next();
            top.add(frame.toStackTraceElement());
            left = left > 0 ? left - 1 : wanted.test(frame) ? more : left;
          }
          return top.toArray(new StackTraceElement[0]);
        });
  }
}
