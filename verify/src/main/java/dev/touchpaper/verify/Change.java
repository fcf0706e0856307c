package dev.touchpaper.verify;

import dev.touchpaper.core.settings.Profile;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Shortcut;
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

  /** What the options ask for. */
  static List<Change> under(Settings settings) {
    List<Change> changes = new ArrayList<>();
    new TreeMap<>(settings.profile().orElse(Profile.EXACT).settings())
        .forEach((key, value) -> changes.add(new Sets(key, value)));
    settings.shortcuts().forEach(shortcut -> changes.add(new UsesShortcut(shortcut)));
    return changes;
  }
}
