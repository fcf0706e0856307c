package dev.touchpaper.engine.variations;

import dev.touchpaper.engine.reflect.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.NullsLast$;
import org.apache.spark.sql.catalyst.expressions.Rand;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.ObjectType;
import scala.Option;

/** Puts rows in another order with Spark's own operators: a sort by a made-up column. */
final class Reordering {
  /** How far past a limit its rows may come from. The input may be too long to read to the end. */
  private static final long REACH = 1000;

  private final Supplier<Expression> key;

  private Reordering(Supplier<Expression> key) {
    this.key = key;
  }

  static Reordering reversed() {
    return new Reordering(MonotonicallyIncreasingID::new);
  }

  static Reordering shuffled(int seed) {
    // Mixed, so that the order has nothing to do with that of a test's own rand(1).
    long mixed = new SplittableRandom(seed).nextLong();
    return new Reordering(() -> new Rand(new Literal(mixed, DataTypes.LongType)));
  }

  /** Builds the operators once, and throws if this Spark's are not as expected. */
  static void rehearse() {
    reversed().sorted(new OneRowRelation());
  }

  /** Within each partition, so that the partitioning stays as it was. */
  LogicalPlan of(LogicalPlan rows) {
    return canBeReordered(rows) ? sorted(rows) : rows;
  }

  /** Across partitions, for a limit of this many rows, which leaves one partition anyway. */
  LogicalPlan ofLeadingRows(LogicalPlan rows, int limit) {
    if (!canBeReordered(rows)) {
      return rows;
    }
    int leading = (int) Math.min(limit + REACH, Integer.MAX_VALUE);
    return sorted(
        new LocalLimit(
            new Literal(leading, DataTypes.IntegerType), new Repartition(1, false, rows)));
  }

  /** Spark cannot sort the JVM objects that pass between two typed operators. */
  private static boolean canBeReordered(LogicalPlan rows) {
    List<Attribute> columns = Scala.list(rows, "output", Attribute.class);
    Option<Object> most = rows.maxRows();
    return !columns.isEmpty()
        && columns.stream().noneMatch(column -> column.dataType() instanceof ObjectType)
        && (most.isEmpty() || (Long) most.get() > 1);
  }

  private LogicalPlan sorted(LogicalPlan rows) {
    List<Expression> columns = Scala.list(rows, "output", Expression.class);
    Alias position = Scala.create(Alias.class, key.get(), "touchpaper_order");
    List<Expression> withPosition = new ArrayList<>(columns);
    withPosition.add(position);
    SortOrder order =
        Scala.create(
            SortOrder.class,
            position.toAttribute(),
            Descending$.MODULE$,
            NullsLast$.MODULE$,
            List.of());
    Project keyed = Scala.create(Project.class, withPosition, rows);
    return Scala.create(
        Project.class, columns, Scala.create(Sort.class, List.of(order), false, keyed));
  }
}
