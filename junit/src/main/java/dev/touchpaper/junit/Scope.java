package dev.touchpaper.junit;

import dev.touchpaper.sessions.Checkpoint;
import dev.touchpaper.sessions.SessionPolicy;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.Store;

/**
 * A class's or a test's time with Spark. Entering it notes Spark's state and applies its settings;
 * JUnit closes it with its context, and that puts the state back.
 */
@SuppressWarnings("deprecation") // Before 5.13, JUnit closes only a CloseableResource.
final class Scope implements AutoCloseable, Store.CloseableResource {
  private static final Namespace NAMESPACE = Namespace.create(Scope.class);

  private static final class EndOfRun implements AutoCloseable, Store.CloseableResource {
    @Override
    public void close() {
      SharedSpark.endOfRun();
    }
  }

  private final @Nullable Scope parent;
  private final Launch launch;
  private final Map<String, String> settings;
  private final Checkpoint jvmDefaults = JvmDefaults.checkpoint();

  private @Nullable Backend backend;
  private Checkpoint sparkState = () -> {};
  private @Nullable Scratch scratch;

  private Scope(ExtensionContext context) {
    boolean endToEnd = Declarations.isEndToEnd(context);
    parent = context.getParent().filter(Declarations::usesSpark).map(Scope::of).orElse(null);
    settings = Declarations.settingsOf(context);
    if (parent == null) {
      QuietLogs.unlessConfigured();
      launch = Launch.of(endToEnd, settings);
      settings.entrySet().removeAll(launch.settings().entrySet());
      settings.remove(SessionPolicy.MASTER); // The cluster option may have replaced it.
      JvmDefaults.apply(launch);
      Store run = context.getRoot().getStore(NAMESPACE);
      if (run.get(EndOfRun.class) == null) {
        run.put(EndOfRun.class, new EndOfRun());
      }
    } else {
      launch = parent.launch;
    }
  }

  static Scope of(ExtensionContext context) {
    // A store also answers for its ancestors, hence a key for each context.
    Store store = context.getStore(NAMESPACE);
    Scope scope = store.get(context.getUniqueId(), Scope.class);
    if (scope == null) {
      scope = new Scope(context);
      store.put(context.getUniqueId(), scope);
    }
    return scope;
  }

  /** Returns a live Spark with this scope's settings, starting again if a test has stopped it. */
  Backend enter() {
    Backend live = parent == null ? SharedSpark.get(launch) : parent.enter();
    live.activate();
    if (!live.equals(backend)) {
      sparkState = live.checkpoint();
      backend = live;
      settings.forEach((key, value) -> set(live.session(), key, value));
    }
    return live;
  }

  Scratch scratch() {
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
      throw new ExtensionConfigurationException(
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
