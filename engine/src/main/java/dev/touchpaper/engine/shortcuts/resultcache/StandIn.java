package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.reflect.Members;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.reflect.Scala;
import dev.touchpaper.engine.reflect.Session;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.QueryExecution$;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;

/** A physical plan that answers with stored rows, for the rest of an action to run on. */
public final class StandIn {
  private static final String SCAN = "org.apache.spark.sql.execution.LocalTableScanExec#";

  private record Served(SparkPlan plan, List<InternalRow> rows) {}

  private static final ThreadLocal<@Nullable Served> SERVED = new ThreadLocal<>();

  private StandIn() {}

  static Object serve(
      List<InternalRow> rows, Session session, String action, Function1<SparkPlan, Object> body) {
    SparkPlan plan = Scala.create(LocalTableScanExec.class, List.of(), List.of(), Option.empty());
    SERVED.set(new Served(plan, rows));
    try {
      // The Dataset's deserializer may throw, and Spark wraps some kinds of exception.
      String failure = "The \"" + action + "\" action failed.";
      return session.withActive(
          () -> QueryExecution$.MODULE$.withInternalError(failure, () -> body.apply(plan)));
    } finally {
      SERVED.remove();
    }
  }

  @Instead({SCAN + "executeCollect(", SCAN + "executeTake(", SCAN + "executeTail("})
  @SuppressWarnings("ReferenceEquality") // A plan of the user's may be equal to the stand-in.
  public static InternalRow @Nullable [] rows(@Self Object plan) {
    Served served = SERVED.get();
    return served != null && served.plan == plan ? served.rows.toArray(new InternalRow[0]) : null;
  }

  @Instead("org.apache.spark.sql.execution.SparkPlan#executeToIterator(")
  public static @Nullable Object iterator(@Self Object plan) {
    InternalRow[] rows = rows(plan);
    return rows == null ? null : Members.get(Scala.seq(List.of(rows)), "iterator");
  }
}
