package dev.touchpaper.report.doctor;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Looks at what can be seen without running a test.
 *
 * @param onCi whether this machine is thrown away after its build
 */
public record SetupCheck(Settings settings, boolean onCi) {
  /** Room for the CDS archives of two class paths. */
  private static final long ROOM_FOR_ARCHIVES_MEGABYTES = 500;

  public List<Diagnosis> diagnoses() throws IOException {
    List<Diagnosis> found = new ArrayList<>();
    for (Option option : List.of(Option.DISABLE, Option.REPORT, Option.VARY, Option.SELF_CHECK)) {
      if (option.isSwitch() ? settings.isOn(option) : settings.has(option)) {
        found.add(
            new Diagnosis(
                "the option " + option.id() + " is set, and slows every run",
                "Unset " + option.environmentVariable() + ", or leave out --" + option.id() + "."));
      }
    }
    CacheFolder cache = CacheFolder.of(settings);
    if (!canBeWritten(cache)) {
      found.add(Remedies.forNote("the cache in " + cache.path() + " cannot be written"));
    } else if (onCi && cache.size() == 0) {
      found.add(
          new Diagnosis(
              "this is a CI machine, and the cache in " + cache.path() + " is empty",
              "Have the pipeline save that folder and restore it, as docs/ci.md shows."));
    }
    if (cache.megabytes() < ROOM_FOR_ARCHIVES_MEGABYTES) {
      found.add(
          new Diagnosis(
              "the cache is limited to " + cache.megabytes() + " MB, and a CDS archive takes 200",
              "Set cache-size to " + ROOM_FOR_ARCHIVES_MEGABYTES + " or more."));
    }
    return found;
  }

  private static boolean canBeWritten(CacheFolder cache) {
    try {
      cache.openLock("doctor").close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
