package dev.touchpaper.engine.shortcuts.planwalks;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.support.IdentityMemo;
import dev.touchpaper.engine.support.SelfCheck;
import java.util.function.BiFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.Function1;
import scala.PartialFunction;
import scala.runtime.AbstractPartialFunction;

/** One of Spark's walks over an operator's expressions, whose rule matches by class alone. */
final class ExpressionSearch {
  private final BiFunction<LogicalPlan, PartialFunction<Expression, Expression>, QueryPlan<?>> walk;
  private final IdentityMemo<Boolean> withoutMatch = new IdentityMemo<>(WalkHooks.OPERATORS);

  ExpressionSearch(
      BiFunction<LogicalPlan, PartialFunction<Expression, Expression>, QueryPlan<?>> walk) {
    this.walk = walk;
  }

  @SuppressWarnings("ReferenceEquality") // A walk that changes nothing returns the same object.
  QueryPlan<?> transform(LogicalPlan operator, PartialFunction<Expression, Expression> rule) {
    boolean known = withoutMatch.get(operator) != null;
    if (known) {
      Shortcut.PLAN_WALKS.ran();
      if (!SelfCheck.ON) {
        return operator;
      }
    }
    WatchedRule watched = new WatchedRule(rule);
    QueryPlan<?> result = walk.apply(operator, watched);
    boolean idle = !watched.matched && result == operator;
    if (known) {
      SelfCheck.compare(Shortcut.PLAN_WALKS, "that a walk finds nothing", idle, true);
    } else if (idle) {
      withoutMatch.put(operator, true);
    }
    return result;
  }

  /** A rule may act on a match and yet return it as it was, so the result alone does not tell. */
  private static final class WatchedRule extends AbstractPartialFunction<Expression, Expression> {
    private final PartialFunction<Expression, Expression> rule;
    boolean matched;

    WatchedRule(PartialFunction<Expression, Expression> rule) {
      this.rule = rule;
    }

    @Override
    public boolean isDefinedAt(Expression expression) {
      boolean matches = rule.isDefinedAt(expression);
      matched |= matches;
      return matches;
    }

    @Override
    @SuppressWarnings("unchecked") // Scala's bound on the result cannot be written in Java.
    public <A extends Expression, B> B applyOrElse(A expression, Function1<A, B> otherwise) {
      return isDefinedAt(expression) ? (B) rule.apply(expression) : otherwise.apply(expression);
    }
  }
}
