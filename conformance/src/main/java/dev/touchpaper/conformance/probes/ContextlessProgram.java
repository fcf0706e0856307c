package dev.touchpaper.conformance.probes;

import dev.touchpaper.core.settings.Shortcut;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.StructType;

/** Generates code with no Spark context, as a test of an encoder does. It needs the engine. */
public final class ContextlessProgram {
  private ContextlessProgram() {}

  public static void main(String[] arguments) {
    UnsafeProjection projection = UnsafeProjection.create(new StructType().add("id", "long"));
    long id = projection.apply(new GenericInternalRow(new Object[] {7L})).getLong(0);
    System.out.println("id: " + id + ", recalled: " + Shortcut.COMPILE_ONCE.runs());
  }
}
