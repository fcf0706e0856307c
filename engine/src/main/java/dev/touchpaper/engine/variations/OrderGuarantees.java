package dev.touchpaper.engine.variations;

import dev.touchpaper.engine.reflect.Scala;
import java.util.Set;
import org.apache.spark.Dependency;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.Deduplicate;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.plans.logical.WindowGroupLimit;
import org.apache.spark.sql.execution.ExternalRDD;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;

/**
 * What Spark promises about the order of rows. Every doubt is settled in the test's favour: an
 * operator that is not known here is taken to keep the order of its input.
 */
final class OrderGuarantees {
  /** By name, since not every Spark has them all. */
  private static final Set<String> GROUP_FUNCTIONS =
      Set.of(
          "MapGroups",
          "CoGroup",
          "FlatMapGroupsInPandas",
          "FlatMapGroupsInArrow",
          "FlatMapCoGroupsInPandas",
          "FlatMapCoGroupsInArrow");

  private OrderGuarantees() {}

  /** Whether the operator's rows come in no promised order, whatever the order of its input. */
  static boolean losesOrder(LogicalPlan plan) {
    return plan instanceof Aggregate
        || plan instanceof Deduplicate
        || plan instanceof Distinct
        || plan instanceof Join
        || (plan instanceof RepartitionOperation repartition && repartition.shuffle())
        || (plan instanceof Window && !Scala.list(plan, "partitionSpec", Object.class).isEmpty());
  }

  /** Whether the order of the operator's input can change its answer, if only through ties. */
  static boolean isSensitive(LogicalPlan plan) {
    if (plan instanceof Aggregate) {
      return Scala.list(plan, "aggregateExpressions", Expression.class).stream()
          .anyMatch(result -> result.exists(OrderGuarantees::isSensitiveFunction));
    }
    return sorts(plan) || GROUP_FUNCTIONS.contains(plan.nodeName());
  }

  /** Whether the user may have put these rows in an order, in all or within each partition. */
  static boolean mayBeSorted(LogicalPlan plan) {
    if (losesOrder(plan)) {
      return false;
    }
    if (plan instanceof LogicalRDD source) {
      return mayBeSorted(source.rdd());
    }
    if (plan instanceof ExternalRDD<?> source) {
      return mayBeSorted(source.rdd());
    }
    boolean hidesItsQuery = plan instanceof InMemoryRelation || plan instanceof CTERelationRef;
    return sorts(plan)
        || hidesItsQuery
        || Scala.list(plan, "children", LogicalPlan.class).stream()
            .anyMatch(OrderGuarantees::mayBeSorted);
  }

  /** A sort may be any function after a shuffle, and a checkpoint forgets what came before it. */
  private static boolean mayBeSorted(RDD<?> rdd) {
    return rdd.checkpointData().isDefined()
        || Scala.list(rdd, "dependencies", Dependency.class).stream()
            .anyMatch(parent -> parent instanceof ShuffleDependency || mayBeSorted(parent.rdd()));
  }

  private static boolean sorts(LogicalPlan plan) {
    return plan instanceof Sort || plan instanceof Window || plan instanceof WindowGroupLimit;
  }

  private static boolean isSensitiveFunction(Expression expression) {
    if (expression instanceof Sum sum) {
      return rounds(sum.child().dataType());
    }
    if (expression instanceof Average average) {
      return rounds(average.child().dataType());
    }
    return expression instanceof AggregateFunction
        && !(expression instanceof Count || expression instanceof Min || expression instanceof Max);
  }

  private static boolean rounds(DataType type) {
    return type instanceof DoubleType || type instanceof FloatType;
  }
}
