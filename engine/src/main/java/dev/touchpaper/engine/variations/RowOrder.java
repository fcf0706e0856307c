package dev.touchpaper.engine.variations;

import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.catalyst.optimizer.Optimizer;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Reorders a query's rows at each place where its answer could depend on an order that {@link
 * OrderGuarantees} says is not promised: before an operator that is sensitive to order, and after
 * one that loses it. Rows that only flow from a table to the result stay as they were.
 */
final class RowOrder {
  private static final List<String> PYTHON_PEEKS = List.of("first at ", "head at ", "take at ");

  private final Reordering reordering;

  RowOrder(Reordering reordering) {
    this.reordering = reordering;
  }

  /**
   * Returns the optimized plan, or null if these rules are not the optimizer's for a batch query.
   * Limits go first, since the optimizer folds them into a local table. The rest goes last, where
   * it cannot be optimized away, nor keep a filter from being pushed down.
   */
  @Nullable LogicalPlan optimize(Object rules, Object query) {
    if (!(rules instanceof Optimizer optimizer)
        || !(query instanceof LogicalPlan plan)
        || plan.isStreaming()) {
      return null;
    }
    LogicalPlan limited =
        plan instanceof GlobalLimit && isPeek()
            ? plan.mapChildren(limit -> limit.mapChildren(this::varyLimits))
            : varyLimits(plan);
    return vary(optimizer.execute(limited), true);
  }

  private LogicalPlan varyLimits(LogicalPlan plan) {
    LogicalPlan varied = plan.mapChildren(this::varyLimits);
    if (varied instanceof LocalLimit limit && !OrderGuarantees.mayBeSorted(limit.child())) {
      int rows = (Integer) limit.limitExpr().eval(null);
      return varied.mapChildren(input -> reordering.ofLeadingRows(input, rows));
    }
    return varied;
  }

  /**
   * @param seen whether the order of this operator's rows can still show in the answer
   */
  private LogicalPlan vary(LogicalPlan plan, boolean seen) {
    boolean loses = OrderGuarantees.losesOrder(plan);
    LogicalPlan varied =
        OrderGuarantees.isSensitive(plan)
            ? plan.mapChildren(this::varyInput)
            : plan.mapChildren(input -> vary(input, seen && !loses));
    return seen && loses ? reordering.of(varied) : varied;
  }

  private LogicalPlan varyInput(LogicalPlan input) {
    LogicalPlan varied = vary(input, false);
    return OrderGuarantees.mayBeSorted(input) ? varied : reordering.of(varied);
  }

  /**
   * Whether the outermost limit is that of {@code head}, {@code first}, {@code take} or {@code
   * show}, which give the start of what {@code collect} would. PySpark builds those from {@code
   * limit}, and leaves only their names in the call site.
   */
  private static boolean isPeek() {
    Option<SparkContext> context = SparkContext$.MODULE$.getActive();
    String site = context.isDefined() ? context.get().getLocalProperty("callSite.short") : null;
    return (site != null && PYTHON_PEEKS.stream().anyMatch(site::startsWith))
        || StackWalker.getInstance().walk(frames -> frames.anyMatch(RowOrder::isHead));
  }

  private static boolean isHead(StackWalker.StackFrame frame) {
    return frame.getMethodName().equals("head") && frame.getClassName().endsWith(".Dataset");
  }
}
