package dev.touchpaper.engine.variations;

import static dev.touchpaper.core.settings.Variation.Kind.NO_BROADCAST;
import static dev.touchpaper.core.settings.Variation.Kind.NO_FOLDING;
import static dev.touchpaper.core.settings.Variation.Kind.REVERSED_ROWS;
import static dev.touchpaper.core.settings.Variation.Kind.SHUFFLED_ROWS;

import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Self;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/** The variations that give a query another plan. */
public final class PlanHooks {
  private static final long NEVER = -1;

  private PlanHooks() {}

  /** A hint does not go by the threshold, and a threshold that the user set is asking too. */
  @After("org.apache.spark.sql.internal.SQLConf#autoBroadcastJoinThreshold")
  public static long broadcastThreshold(long bytes, @Self SQLConf conf) {
    return ActiveVariation.is(NO_BROADCAST)
            && !conf.contains("spark.sql.autoBroadcastJoinThreshold")
        ? NEVER
        : bytes;
  }

  @Instead("org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation$#apply")
  public static @Nullable Object fold(@Arg(0) Object plan) {
    return ActiveVariation.is(NO_FOLDING) ? plan : null;
  }

  @Instead("org.apache.spark.sql.catalyst.rules.RuleExecutor#executeAndTrack")
  public static @Nullable Object optimize(@Self Object rules, @Arg(0) Object plan) {
    if (ActiveVariation.is(REVERSED_ROWS)) {
      return new RowOrder(Reordering.reversed()).optimize(rules, plan);
    }
    if (ActiveVariation.is(SHUFFLED_ROWS)) {
      return new RowOrder(Reordering.shuffled(ActiveVariation.seed())).optimize(rules, plan);
    }
    return null;
  }
}
