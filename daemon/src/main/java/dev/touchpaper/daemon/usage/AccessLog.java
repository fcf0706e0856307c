package dev.touchpaper.daemon.usage;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the JVM touches, on any thread, while one test plan runs. */
final class AccessLog {
  private static final ThreadLocal<Boolean> NOTING = new ThreadLocal<>();

  /** Spark starts it for a master that is not local. */
  private static final String CLUSTER_THREAD = "driver-revive-thread";

  private static volatile @Nullable AccessLog current;

  private final Scope scope;
  private final Accesses found;
  private final Consumer<String> onFirst;
  private final Thread test = Thread.currentThread();

  private AccessLog(Scope scope, Accesses found, Consumer<String> onFirst) {
    this.scope = scope;
    this.found = found;
    this.onFirst = onFirst;
  }

  /**
   * To be called on the thread that runs the tests.
   *
   * @param onFirst is told each key as it is added to {@link Accesses#others}
   */
  static void start(Scope scope, Accesses found, Consumer<String> onFirst) {
    current = new AccessLog(scope, found, onFirst);
  }

  static void stop() {
    current = null;
  }

  /** Not a lambda, since linking one loads classes, and that calls the listener. */
  static BiConsumer<String, @Nullable Object> listener() {
    return new BiConsumer<>() {
      @Override
      public void accept(String use, @Nullable Object subject) {
        AccessLog accesses = current;
        if (accesses != null && subject != null && NOTING.get() == null) {
          NOTING.set(true);
          try {
            accesses.note(Use.valueOf(use), subject);
          } catch (InvalidPathException ignored) {
            // No file has such a name, now or later.
          } finally {
            NOTING.remove();
          }
        }
      }
    };
  }

  private void note(Use use, Object subject) {
    switch (use) {
      case CLASS -> noteClass(subject.toString().replace('.', '/'));
      case VARIABLE -> {
        // The options are in the setup, but for those that say where this run keeps its files.
        if (!subject.toString().startsWith("TOUCHPAPER_")
            && isForTheTest(use.key(subject.toString()))) {
          noteOther(use.key(subject.toString()));
        }
      }
      case FILE, LISTING, MODULES, TESTS, UNNAMED_FILE -> notePath(use, subject.toString());
      case PROCESS -> noteUnless(use, Caller::startsItsOwnProcess);
      case ENVIRONMENT -> noteUnless(use, Caller::readsItsOwnVariables);
      case SOCKET -> noteUnless(use, Caller::usesItsOwnSocket);
      case NATIVE_LIBRARY -> {
        if (!Caller.isKnownToHaveNativeCode((Class<?>) subject)) {
          noteForEveryClass(use);
        }
      }
      case THREAD -> {
        if (((Thread) subject).getName().equals(CLUSTER_THREAD)) {
          noteForEveryClass(Use.SOCKET);
        }
      }
    }
  }

  /** Spark reads some variables all the time, so the stack is looked at only for a new one. */
  private boolean isForTheTest(String variable) {
    return !found.others().containsKey(variable) && !Caller.startsItsOwnHelper();
  }

  private void noteUnless(Use use, BooleanSupplier isNotForTheTest) {
    if (!found.others().containsKey(use.key("")) && !isNotForTheTest.getAsBoolean()) {
      noteOther(use.key(""));
    }
  }

  /** For what is seen only as it starts, and may serve any later class. */
  private void noteForEveryClass(Use use) {
    found.others().put(use.key(""), Set.of());
    onFirst.accept(use.key(""));
  }

  private void noteClass(String name) {
    if (scope.projectClasses.containsKey(name)) {
      found.units().add(name);
    } else {
      scope.placesFor(name).forEach(file -> noteOther(Use.FILE.key(file.toString())));
    }
  }

  private void notePath(Use use, String name) {
    // Loaders look in the project's folders for every class of every library.
    if (name.endsWith(".class") && !new File(name).exists()) {
      return;
    }
    Path path = Path.of(name).toAbsolutePath().normalize();
    if (!scope.canChange(path)) {
      return;
    }
    for (int start = 0; name.endsWith(".class") && start < path.getNameCount(); start++) {
      String tail = path.subpath(start, path.getNameCount()).toString();
      String className = tail.substring(0, tail.lastIndexOf('.')).replace(File.separatorChar, '/');
      if (path.equals(scope.projectClasses.get(className))) {
        found.units().add(className);
        return;
      }
    }
    String key = use.key(path.toString());
    if (use == Use.FILE) {
      found.existed().computeIfAbsent(key, first -> Files.exists(path));
    }
    noteOther(key);
  }

  private void noteOther(String key) {
    if (!found.others().containsKey(key)) {
      Set<String> inProject = new HashSet<>();
      for (StackTraceElement frame : test.getStackTrace()) {
        String name = frame.getClassName().replace('.', '/');
        if (scope.projectClasses.containsKey(name)) {
          inProject.add(name);
        }
      }
      found.others().putIfAbsent(key, inProject);
      onFirst.accept(key);
    }
  }
}
