package dev.touchpaper.engine.shortcuts.compileonce;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Notes the classes that Janino looks up in one compilation. */
final class RecordingLoader extends ClassLoader {
  /**
   * Names that are no class and yet were no error: Janino tries "org" and "org.apache" on its way
   * to "org.apache.spark.X". Each failed search goes through every jar, or to the driver by RPC.
   */
  private static final Set<String> NOT_CLASSES = ConcurrentHashMap.newKeySet();

  private final Set<Class<?>> found = new LinkedHashSet<>();
  private final List<String> missed = new ArrayList<>();

  RecordingLoader(ClassLoader parent) {
    super(parent);
  }

  @Override
  public Class<?> loadClass(String name) throws ClassNotFoundException {
    if (NOT_CLASSES.contains(name)) {
      throw new ClassNotFoundException(name);
    }
    try {
      Class<?> type = getParent().loadClass(name);
      found.add(type);
      return type;
    } catch (ClassNotFoundException e) {
      missed.add(name);
      throw e;
    }
  }

  /**
   * What must stay the same for the source to compile to the same code; to be called once it has
   * compiled. Janino looks at hundreds of classes, most of them only as other methods' parameter
   * types, so one class stands for the rest of its jar unless the source names those.
   */
  List<Dependency> dependenciesOf(String source) {
    NOT_CLASSES.addAll(missed);
    Set<String> words = wordsOf(source);
    Set<String> witnessed = new HashSet<>();
    List<Dependency> dependencies = new ArrayList<>();
    for (Class<?> type : found) {
      Fingerprint print = Fingerprint.of(type);
      List<String> constants = print.constantsAmong(words);
      String name = type.getName();
      boolean named =
          type.getClassLoader() != null
              && words.contains(name.substring(name.lastIndexOf('.') + 1));
      if (witnessed.add(print.digest()) || named || !constants.isEmpty()) {
        dependencies.add(new Dependency(name, constants, print.with(constants)));
      }
    }
    return dependencies;
  }

  private static Set<String> wordsOf(String source) {
    Set<String> words = new HashSet<>();
    int start = 0;
    for (int i = 0; i <= source.length(); i++) {
      if (i == source.length() || !Character.isJavaIdentifierPart(source.charAt(i))) {
        if (i > start) {
          words.add(source.substring(start, i));
        }
        start = i + 1;
      }
    }
    return words;
  }
}
