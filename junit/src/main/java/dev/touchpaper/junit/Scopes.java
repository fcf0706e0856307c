package dev.touchpaper.junit;

import dev.touchpaper.core.reflect.Rethrow;
import dev.touchpaper.kit.Scope;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.Store;

/** Keeps a {@link Scope} with each of JUnit's contexts, which closes it. */
final class Scopes {
  private static final Namespace NAMESPACE = Namespace.create(Scopes.class);

  @SuppressWarnings("deprecation") // Before 5.13, JUnit closes only a CloseableResource.
  private record Held<T extends AutoCloseable>(T resource)
      implements AutoCloseable, Store.CloseableResource {
    @Override
    public void close() {
      try {
        resource.close();
      } catch (Exception e) {
        throw Rethrow.asIs(e);
      }
    }
  }

  private Scopes() {}

  static Scope of(ExtensionContext context) {
    // A store also answers for its ancestors, hence a key for each context.
    Store store = context.getStore(NAMESPACE);
    if (store.get(context.getUniqueId()) instanceof Held<?> held) {
      return (Scope) held.resource();
    }
    Scope scope = create(context);
    store.put(context.getUniqueId(), new Held<>(scope));
    return scope;
  }

  private static Scope create(ExtensionContext context) {
    boolean endToEnd = Declarations.isEndToEnd(context);
    Map<String, String> settings = Declarations.settingsOf(context);
    Optional<ExtensionContext> outer = context.getParent().filter(Declarations::usesSpark);
    if (outer.isPresent()) {
      return of(outer.get()).nested(settings);
    }
    Store run = context.getRoot().getStore(NAMESPACE);
    if (run.get(Scope.class) == null) {
      run.put(Scope.class, new Held<AutoCloseable>(Scope::endOfRun));
    }
    return Scope.outermost(endToEnd, settings);
  }
}
