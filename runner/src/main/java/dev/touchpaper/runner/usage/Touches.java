package dev.touchpaper.runner.usage;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What the JVM touches, on any thread, while one test class runs. */
final class Touches {
  private static final ThreadLocal<Boolean> NOTING = new ThreadLocal<>();

  private static volatile @Nullable Touches current;

  /** The project's classes that were loaded or asked for, by internal name. */
  final Set<String> classes = ConcurrentHashMap.newKeySet();

  /** Each other dependency, with the project's classes that the test was in when it first came. */
  final Map<String, Set<String>> others = new ConcurrentHashMap<>();

  private final Scope scope;
  private final Thread test = Thread.currentThread();

  /**
   * @param projectClasses by internal name
   * @param ignored folders and jars that no edit reaches, unless they are in the project
   */
  record Scope(Map<String, Path> projectClasses, Path project, Set<Path> ignored) {}

  private Touches(Scope scope) {
    this.scope = scope;
  }

  /** To be called on the thread that runs the tests. */
  static Touches start(Scope scope) {
    Touches touches = new Touches(scope);
    current = touches;
    return touches;
  }

  static void stop() {
    current = null;
  }

  /** Not a lambda, since linking one loads classes, and that calls the listener. */
  static BiConsumer<String, @Nullable Object> listener() {
    return new BiConsumer<>() {
      @Override
      public void accept(String use, @Nullable Object subject) {
        Touches touches = current;
        if (touches != null && subject != null && NOTING.get() == null) {
          NOTING.set(true);
          try {
            touches.note(Use.valueOf(use), subject);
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
      case VARIABLE -> noteOther(use.key(subject.toString()));
      case PROCESS -> {
        if (isStartedForTheTest()) {
          noteOther(use.key(""));
        }
      }
      case FILE, LISTING -> notePath(use, subject.toString());
    }
  }

  private void noteClass(String name) {
    if (scope.projectClasses().containsKey(name)) {
      classes.add(name);
    }
  }

  private void notePath(Use use, String name) {
    // Loaders look in the project's folders for every class of every library.
    if (name.endsWith(".class") && !new File(name).exists()) {
      return;
    }
    Path path = Path.of(name).toAbsolutePath().normalize();
    for (Path each = path; each != null && !each.equals(scope.project()); each = each.getParent()) {
      if (scope.ignored().contains(each)) {
        return;
      }
    }
    for (int start = 0; name.endsWith(".class") && start < path.getNameCount(); start++) {
      String tail = path.subpath(start, path.getNameCount()).toString();
      String className = tail.substring(0, tail.lastIndexOf('.')).replace(File.separatorChar, '/');
      if (path.equals(scope.projectClasses().get(className))) {
        classes.add(className);
        return;
      }
    }
    noteOther(use.key(path.toString()));
  }

  private void noteOther(String key) {
    if (!others.containsKey(key)) {
      Set<String> inProject = new HashSet<>();
      for (StackTraceElement frame : test.getStackTrace()) {
        String name = frame.getClassName().replace('.', '/');
        if (scope.projectClasses().containsKey(name)) {
          inProject.add(name);
        }
      }
      others.putIfAbsent(key, inProject);
    }
  }

  /** Spark and Hadoop start programs of their own, to ask about the machine. */
  private boolean isStartedForTheTest() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String name = frame.getClassName();
      if (!name.startsWith("java.") && !name.startsWith(Touches.class.getName())) {
        return !name.matches("org\\.apache\\.(hadoop|spark\\.(util|executor|network))\\..*");
      }
    }
    return true;
  }
}
