package dev.touchpaper.engine.recording;

import dev.touchpaper.engine.reflect.Scala;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;

/** Records the opening of files as a Dataset: listing them, and inferring their schema. */
public final class Inputs {
  private Inputs() {}

  public static void opened(Object source, Object relation) {
    Event event = Spans.leave(source, "input");
    long stamp = stampOf(relation);
    if (stamp != 0) {
      int schema = ((HadoopFsRelation) relation).dataSchema().hashCode();
      event.with("id", Long.toHexString(31 * stamp + schema));
    }
    Call.current().describe(event).write();
  }

  /** Changes with the relation's files. It is 0 unless Spark has listed them already. */
  static long stampOf(Object relation) {
    long stamp = 0;
    if (relation instanceof HadoopFsRelation files
        && files.location() instanceof InMemoryFileIndex index) {
      for (FileStatus file : Scala.list(index, "allFiles", FileStatus.class)) {
        stamp +=
            (31L * file.getPath().hashCode() + file.getLen()) * 31 + file.getModificationTime();
      }
    }
    return stamp;
  }
}
