package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.engine.reflect.Scala;
import dev.touchpaper.engine.support.Library;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.spark.sql.internal.SessionState;

/**
 * Looks for rules and strategies that are not Spark's, after the analyzer. Those of the analyzer
 * have had their effect on the plan, and so on the key.
 */
final class CustomRules {
  private static final String REASON = "a rule that is not Spark's";

  private static final Set<SessionState> WITHOUT =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private CustomRules() {}

  static void requireNone(SessionState state) throws NotReusable {
    // Only these can change during a session, and the settings do not tell that they have.
    for (String list : List.of("extraOptimizations", "extraStrategies")) {
      List<Object> extra = Scala.list(state.experimentalMethods(), list, Object.class);
      if (!extra.isEmpty()) {
        throw new NotReusable(REASON, extra.get(0).getClass());
      }
    }
    if (WITHOUT.contains(state)) {
      return;
    }
    List<Object> parts = new ArrayList<>(List.of(state.conf(), state.optimizer(), state.planner()));
    parts.addAll(Scala.list(state, "columnarRules", Object.class));
    parts.addAll(Scala.list(state, "planNormalizationRules", Object.class));
    parts.addAll(Scala.list(state.planner(), "strategies", Object.class));
    for (Object batch : Scala.list(state.optimizer(), "batches", Object.class)) {
      parts.addAll(Scala.list(batch, "rules", Object.class));
    }
    // Which lists of adaptive rules there are differs by release.
    Object adaptive = state.adaptiveRulesHolder();
    for (Field list : adaptive.getClass().getDeclaredFields()) {
      parts.addAll(Scala.list(adaptive, list.getName(), Object.class));
    }
    for (Object part : parts) {
      if (!Library.isStock(part.getClass())) {
        throw new NotReusable(REASON, part.getClass());
      }
    }
    WITHOUT.add(state);
  }
}
