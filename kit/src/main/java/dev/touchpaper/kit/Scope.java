package dev.touchpaper.kit;

import dev.touchpaper.sessions.Checkpoint;
import dev.touchpaper.sessions.SessionPolicy;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * A class's or a test's time with Spark. Entering it notes Spark's state and applies its settings;
 * closing it puts the state back.
 */
public final class Scope implements AutoCloseable {
  private final @Nullable Scope parent;
  private final Launch launch;
  private final Map<String, String> settings;
  private final Checkpoint jvmDefaults = JvmDefaults.checkpoint();

  private @Nullable Backend backend;
  private Checkpoint sparkState = () -> {};
  private @Nullable String scratch;

  private Scope(@Nullable Scope parent, Launch launch, Map<String, String> settings) {
    this.parent = parent;
    this.launch = launch;
    this.settings = new LinkedHashMap<>(settings);
  }

  /** That of a class, whose settings may be ones that Spark reads as it starts. */
  public static Scope outermost(boolean endToEnd, Map<String, String> settings) {
    QuietLogs.unlessConfigured();
    Scope scope = new Scope(null, Launch.of(endToEnd, settings), settings);
    scope.settings.entrySet().removeAll(scope.launch.settings().entrySet());
    scope.settings.remove(SessionPolicy.MASTER); // The cluster option may have replaced it.
    JvmDefaults.apply(scope.launch);
    return scope;
  }

  public Scope nested(Map<String, String> ownSettings) {
    return new Scope(this, launch, ownSettings);
  }

  /** Deletes the files that outlast a class, and lets go of a cluster. */
  public static void endOfRun() {
    SharedSpark.endOfRun();
  }

  /** Enters the scope, if this is its first use. */
  public SparkSession session() {
    return enter().session();
  }

  /** A JavaSparkContext, which the Spark Connect client has no class for. */
  public Object javaContext() {
    return enter().javaContext();
  }

  /** The rows that the builder with this key gave on its first use. */
  public Dataset<?> fixture(Object key, Supplier<Dataset<?>> builder) {
    return StoredFixtures.get(key, builder, enter());
  }

  /** Returns a live Spark with this scope's settings, starting again if a test has stopped it. */
  private Backend enter() {
    Backend live = parent == null ? SharedSpark.get(launch) : parent.enter();
    live.activate();
    if (!live.equals(backend)) {
      sparkState = live.checkpoint();
      backend = live;
      settings.forEach((key, value) -> set(live.session(), key, value));
    }
    return live;
  }

  /** A location that the executors can reach too, and that is deleted with the scope. */
  public String scratch() {
    if (scratch == null) {
      scratch = ScratchSpace.create(launch);
    }
    return scratch;
  }

  private static void set(SparkSession session, String key, String value) {
    try {
      // A nested class may repeat a static setting, through a superclass that it shares.
      if (!session.conf().getOption(key).contains(value)) {
        session.conf().set(key, value);
      }
    } catch (Exception e) { // Scala throws the checked AnalysisException undeclared.
      throw new IllegalStateException(
          ("Spark refuses the setting %s: %s%nA setting that Spark reads as it starts belongs on"
                  + " the outermost class or, with Spark Connect, on the server.")
              .formatted(key, e.getMessage()),
          e);
    }
  }

  @Override
  public void close() {
    Checkpoint.all(this::restoreSpark, this::deleteScratch, jvmDefaults).restore();
  }

  private void restoreSpark() {
    if (backend != null && backend.isLive()) {
      backend.activate();
      sparkState.restore();
    }
  }

  private void deleteScratch() {
    if (scratch != null && backend != null) {
      ScratchSpace.delete(scratch, backend);
    }
  }
}
