package dev.touchpaper.engine.shortcuts.resultcache;

import org.apache.spark.sql.execution.SparkPlan;

/**
 * How an action takes rows from its physical plan.
 *
 * @param count how many rows, where it takes only some
 */
record Fetch(Kind kind, int count) {
  enum Kind {
    ALL,
    FIRST,
    LAST,
    ITERATOR,
    ARROW
  }

  /**
   * @param action the name that Spark gives it
   * @param tail what Python last asked {@code tail} for, which is not in the plan
   */
  static Fetch of(String action, int tail) throws NotReusable {
    return switch (action) {
      case "collect", "collectAsList", "collectToPython", "count", "head", "tail" ->
          new Fetch(Kind.ALL, 0);
      case "isEmpty" -> new Fetch(Kind.FIRST, 1);
      case "tailToPython" -> new Fetch(Kind.LAST, tail);
      case "toLocalIterator" -> new Fetch(Kind.ITERATOR, 0);
      case "collectAsArrowToPython" -> new Fetch(Kind.ARROW, 0);
      default -> throw new NotReusable("the action " + action);
    };
  }

  /** Executes the plan, for what that leaves behind. */
  Object from(SparkPlan plan) {
    return switch (kind) {
      case ALL -> plan.executeCollect();
      case FIRST -> plan.executeTake(count);
      case LAST -> plan.executeTail(count);
      case ITERATOR -> plan.executeToIterator().size();
      case ARROW -> plan.execute().count();
    };
  }

  @Override
  public String toString() {
    return kind + " " + count;
  }
}
