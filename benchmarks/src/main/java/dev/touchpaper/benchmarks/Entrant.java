package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Launch;
import java.util.List;

/** A set-up, perhaps with more JVM flags: a row of the report. */
record Entrant(Setup setup, List<String> flags) {
  static Entrant of(Setup setup) {
    return new Entrant(setup, List.of());
  }

  /** From a set-up's name and any flags, separated by spaces. */
  static Entrant parse(String text) {
    List<String> words = List.of(text.strip().split(" +", -1));
    return new Entrant(Labels.parse(Setup.class, words.get(0)), words.subList(1, words.size()));
  }

  Launch launch(Touchpaper touchpaper) {
    return setup.launch(touchpaper).withJvmFlags(flags);
  }

  @Override
  public String toString() {
    return (setup + " " + String.join(" ", flags)).strip();
  }
}
