package dev.touchpaper.engine.recording;

import dev.touchpaper.engine.reflect.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ObjectConsumer;
import org.apache.spark.sql.execution.command.DataWritingCommand;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/** Names logical plans, and their parts, by numbers that give nothing of their text away. */
final class Plans {
  /** Only the top of a plan is looked at, which bounds the cost for a huge one. */
  private static final int MOST_NODES = 48;

  /** With scans, filters and projections alone, reading a cache is no quicker than computing. */
  private static final Set<String> COSTLY_OPERATORS =
      Set.of(
          "Aggregate",
          "Deduplicate",
          "Distinct",
          "Except",
          "FlatMapGroupsInPandas",
          "Intersect",
          "Join",
          "MapInPandas",
          "Sort",
          "Window");

  private Plans() {}

  /**
   * The nodes as objects, from the top. A Dataset's plan is the same object in all that are built
   * on it.
   */
  static List<Integer> identities(LogicalPlan plan) {
    List<Integer> identities = new ArrayList<>();
    for (LogicalPlan node : top(plan)) {
      identities.add(System.identityHashCode(node));
    }
    return identities;
  }

  /** The fingerprint of the rows that a command writes to files, wherever it puts them. */
  static Optional<String> written(LogicalPlan plan) {
    return plan instanceof DataWritingCommand command && command.query().deterministic()
        ? Optional.of(fingerprint(command.query()))
        : Optional.empty();
  }

  /** The parts that are worth keeping, from the top, each as its costly operator and a hash. */
  static List<String> costlyResults(LogicalPlan plan) {
    List<String> results = new ArrayList<>();
    for (LogicalPlan node : top(plan)) {
      if (!(node instanceof Command) && node.deterministic()) {
        top(node).stream()
            .flatMap(part -> costlyOperator(part).stream())
            .findFirst()
            .ifPresent(operator -> results.add(operator + " " + fingerprint(node)));
      }
    }
    return results;
  }

  private static Optional<String> costlyOperator(LogicalPlan node) {
    if (COSTLY_OPERATORS.contains(node.nodeName()) || node instanceof ObjectConsumer) {
      return Optional.of(node.nodeName());
    }
    return anyUdf(Scala.list(node, "expressions", Expression.class))
        ? Optional.of("UDF")
        : Optional.empty();
  }

  private static boolean anyUdf(List<Expression> expressions) {
    return expressions.stream()
        .anyMatch(each ->
            each instanceof UserDefinedExpression
                || anyUdf(Scala.list(each, "children", Expression.class)));
  }

  /** Equal where Spark's cache would take one plan for the other, and their files are the same. */
  private static String fingerprint(LogicalPlan plan) {
    long files = 0;
    for (LogicalPlan leaf : Scala.list(plan, "collectLeaves", LogicalPlan.class)) {
      if (leaf instanceof LogicalRelation table) {
        files = 31 * files + Inputs.stampOf(table.relation());
      }
    }
    return Long.toHexString(31 * files + plan.semanticHash());
  }

  /** Breadth first. */
  private static List<LogicalPlan> top(LogicalPlan plan) {
    List<LogicalPlan> nodes = new ArrayList<>(List.of(plan));
    for (int i = 0; i < nodes.size() && nodes.size() < MOST_NODES; i++) {
      nodes.addAll(Scala.list(nodes.get(i), "children", LogicalPlan.class));
    }
    return nodes;
  }
}
