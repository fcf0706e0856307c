package dev.touchpaper.engine.shortcuts.planwalks;

import dev.touchpaper.core.reflect.Members;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.reflect.Scala;
import dev.touchpaper.engine.support.IdentityMemo;
import dev.touchpaper.engine.support.SelfCheck;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.AttributeSet$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.PartialFunction;
import scala.collection.immutable.Nil$;

/** Leaves out the searches of an operator that have come up empty before. */
public final class WalkHooks {
  /** Far more than a plan has, so that few of its operators share a slot. */
  static final int OPERATORS = 1 << 14;

  private static final String PLAN = "org.apache.spark.sql.catalyst.plans.logical.LogicalPlan#";
  private static final String DEDUPLICATE =
      "org.apache.spark.sql.catalyst.analysis.DeduplicateRelations$#";
  private static final String CHECK = "org.apache.spark.sql.catalyst.analysis.CheckAnalysis#";

  private static final ExpressionSearch SUBQUERIES =
      new ExpressionSearch(LogicalPlan::transformExpressions);
  private static final ExpressionSearch INPUT_FILES =
      new ExpressionSearch(LogicalPlan::transformExpressionsUp);
  private static final IdentityMemo<Boolean> WITH_ALL_INPUT = new IdentityMemo<>(OPERATORS);
  private static final IdentityMemo<Boolean> WITHOUT_SUBQUERY = new IdentityMemo<>(OPERATORS);

  private WalkHooks() {}

  @Redirect(
      value = {"?" + DEDUPLICATE + "renewDuplicatedRelations", "?" + DEDUPLICATE + "deduplicate"},
      call = PLAN + "transformExpressions")
  public static QueryPlan<?> renewSubqueries(
      LogicalPlan operator, PartialFunction<Expression, Expression> rule) {
    return SUBQUERIES.transform(operator, rule);
  }

  @Redirect(
      value = "org.apache.spark.sql.execution.datasources.PreReadCheck$#$anonfun$apply*",
      call = PLAN + "transformExpressionsUp")
  public static QueryPlan<?> checkInputFiles(
      LogicalPlan operator, PartialFunction<Expression, Expression> rule) {
    return INPUT_FILES.transform(operator, rule);
  }

  /**
   * Spark looks through these for subqueries, in case they observe metrics, and for nothing else.
   */
  @Redirect(value = CHECK + "$anonfun$checkCollectedMetrics*", call = PLAN + "expressions")
  public static Object expressionsToSearch(LogicalPlan operator) {
    if (WITHOUT_SUBQUERY.get(operator) != null) {
      Shortcut.PLAN_WALKS.ran();
      if (SelfCheck.ON) {
        SelfCheck.compare(
            Shortcut.PLAN_WALKS, "that there is a subquery", hasSubquery(operator), false);
      }
    } else if (hasSubquery(operator)) {
      return Members.get(operator, "expressions");
    } else {
      WITHOUT_SUBQUERY.put(operator, true);
    }
    return Nil$.MODULE$;
  }

  private static boolean hasSubquery(LogicalPlan operator) {
    for (Expression expression : Scala.list(operator, "expressions", Expression.class)) {
      if (expression.find(part -> part instanceof SubqueryExpression).isDefined()) {
        return true;
      }
    }
    return false;
  }

  @Redirect(
      value = {DEDUPLICATE + "$anonfun$apply*", CHECK + "$anonfun$checkAnalysis0*"},
      call = PLAN + "missingInput")
  public static AttributeSet missingInput(LogicalPlan operator) {
    if (WITH_ALL_INPUT.get(operator) == null) {
      AttributeSet missing = operator.missingInput();
      if (missing.isEmpty()) {
        WITH_ALL_INPUT.put(operator, true);
      }
      return missing;
    }
    Shortcut.PLAN_WALKS.ran();
    if (SelfCheck.ON) {
      SelfCheck.compare(
          Shortcut.PLAN_WALKS,
          "the missing input",
          operator.missingInput(),
          AttributeSet$.MODULE$.empty());
    }
    return AttributeSet$.MODULE$.empty();
  }
}
