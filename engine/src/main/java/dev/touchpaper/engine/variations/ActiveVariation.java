package dev.touchpaper.engine.variations;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Variation;
import dev.touchpaper.core.settings.Variation.Kind;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.core.status.StatusFile;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/** The variation of the running Spark context. */
public final class ActiveVariation {
  private static final String STOOD_ASIDE = Option.VARY.id() + " stood aside: ";

  private static volatile @Nullable Kind kind;
  private static volatile int seed;

  private ActiveVariation() {}

  /**
   * Reads the option anew, as a local context starts.
   *
   * @param declined the patches that stood aside, one to a line
   */
  public static void contextStarts(SparkConf conf, String declined) {
    kind = null;
    Optional<Variation> chosen = Settings.ofThisJvm().variation();
    if (chosen.isPresent()) {
      declined
          .lines()
          .filter(line -> line.startsWith(STOOD_ASIDE))
          .findFirst()
          .or(ActiveVariation::rehearse)
          .ifPresentOrElse(ActiveVariation::standAside, () -> begin(chosen.get(), conf));
    }
  }

  /** The weaver cannot check reflection, and a failure in a query would look like a finding. */
  private static Optional<String> rehearse() {
    try {
      Reordering.rehearse();
      return Optional.empty();
    } catch (RuntimeException | LinkageError e) {
      return Optional.of(STOOD_ASIDE + e);
    }
  }

  private static void standAside(String note) {
    Notices.note(note);
    StatusFile.write(StatusFile.Kind.STOOD_ASIDE, note);
  }

  private static void begin(Variation variation, SparkConf conf) {
    PartitionHooks.contextStarts(conf);
    seed = variation.seed();
    kind = variation.kind();
    Notices.note("varied by " + variation.id());
    StatusFile.write(StatusFile.Kind.VARIED);
  }

  static boolean is(Kind wanted) {
    return kind == wanted;
  }

  static int seed() {
    return seed;
  }
}
