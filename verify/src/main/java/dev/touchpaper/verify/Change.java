package dev.touchpaper.verify;

import dev.touchpaper.engine.Profile;
import dev.touchpaper.engine.Shortcut;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** One of the things that the engine does to a run, and so a possible cause of a difference. */
sealed interface Change {
  String describe();

  record UsesShortcut(Shortcut shortcut) implements Change {
    @Override
    public String describe() {
      return "the shortcut " + shortcut.id();
    }
  }

  record Sets(String key, String value) implements Change {
    @Override
    public String describe() {
      return "the setting " + key + "=" + value;
    }
  }

  /** What the options in this JVM ask for. */
  static List<Change> chosen() {
    List<Change> changes = new ArrayList<>();
    new TreeMap<>(Profile.chosen().orElse(Profile.EXACT).settings())
        .forEach((key, value) -> changes.add(new Sets(key, value)));
    Shortcut.enabled().forEach(shortcut -> changes.add(new UsesShortcut(shortcut)));
    return changes;
  }
}
