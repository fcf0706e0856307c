package dev.touchpaper.engine.shortcuts.taskcopy;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.serial.CompactForm;
import dev.touchpaper.engine.serial.GraphComparison;
import dev.touchpaper.engine.support.SelfCheck;
import java.nio.ByteBuffer;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.apache.spark.serializer.SerializerInstance;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** The self-check: makes one more copy in each way, and compares the two. */
final class CopyCheck {
  private CopyCheck() {}

  private interface Copy {
    @Nullable Object make() throws Throwable;
  }

  static void compare(
      SerializerInstance java, Object original, ByteBuffer compact, ClassLoader loader) {
    // An accumulator that is read inside a task would join that task's own.
    TaskContext task = TaskContext.get();
    TaskContext$.MODULE$.unset();
    try {
      String difference = differenceOf(java, original, compact, loader);
      if (difference != null) {
        // Another thread may have filled in a lazy field of an RDD between the two copies.
        ByteBuffer again = CompactForm.write(original, loader, CompactForm.LARGEST);
        difference = again == null ? difference : differenceOf(java, original, again, loader);
      }
      if (difference != null) {
        throw SelfCheck.differs(
            Shortcut.TASK_COPY,
            "in the copy of a " + original.getClass().getName() + ", " + difference);
      }
      SelfCheck.agrees();
    } finally {
      if (task != null) {
        TaskContext$.MODULE$.setTaskContext(task);
      }
    }
  }

  private static @Nullable String differenceOf(
      SerializerInstance java, Object original, ByteBuffer compact, ClassLoader loader) {
    ClassTag<Object> any = ClassTag$.MODULE$.Any();
    Object expected = outcome(() -> java.deserialize(java.serialize(original, any), loader, any));
    Object actual = outcome(() -> CompactForm.read(compact.duplicate()));
    return GraphComparison.difference(expected, actual).orElse(null);
  }

  /** The copy, or the text of the failure to make it. */
  private static @Nullable Object outcome(Copy copy) {
    try {
      return copy.make();
    } catch (Throwable e) {
      return e.toString();
    }
  }
}
