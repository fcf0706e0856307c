package dev.touchpaper.engine.variations;

import static dev.touchpaper.core.settings.Variation.Kind.PARTITIONS;
import static dev.touchpaper.core.settings.Variation.Kind.SHUFFLED_ROWS;

import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import scala.collection.Iterator;
import scala.collection.mutable.LinkedHashSet;

/**
 * Changes the order in which a task gets the blocks of a shuffle. On one machine that is the order
 * of the tasks that wrote them; on a cluster it is whichever the network delivers first.
 */
public final class ArrivalHooks {
  private ArrivalHooks() {}

  /** Not under {@code reversed-rows}, where a second reversal would undo the first. */
  @Before("org.apache.spark.storage.ShuffleBlockFetcherIterator#fetchLocalBlocks")
  public static void reorder(@Arg(0) LinkedHashSet<Object> blocks) {
    if (ActiveVariation.is(PARTITIONS) || ActiveVariation.is(SHUFFLED_ROWS)) {
      List<Object> order = new ArrayList<>();
      for (Iterator<Object> each = blocks.iterator(); each.hasNext(); ) {
        order.add(each.next());
      }
      if (ActiveVariation.is(PARTITIONS)) {
        Collections.reverse(order);
      } else {
        Collections.shuffle(order, new Random(ActiveVariation.seed()));
      }
      blocks.clear();
      order.forEach(block -> blocks.add(block));
    }
  }
}
