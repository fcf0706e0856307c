package dev.touchpaper.engine.shortcuts.compileonce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.CodeSources;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** What a compiler can see of one class. It holds no path or time, so a cache can be moved. */
final class Fingerprint {
  private static final ClassValue<Fingerprint> FINGERPRINTS =
      new ClassValue<>() {
        @Override
        protected Fingerprint computeValue(Class<?> type) {
          return new Fingerprint(type);
        }
      };

  /** By path and time, since a warm JVM may see a jar replaced. */
  private static final Map<String, String> JAR_DIGESTS = new ConcurrentHashMap<>();

  private final Class<?> type;
  private final String digest;
  private volatile @Nullable Map<String, Field> constants;

  static Fingerprint of(Class<?> type) {
    return FINGERPRINTS.get(type);
  }

  @SuppressWarnings("ReferenceEquality") // Class loaders are compared by identity.
  private Fingerprint(Class<?> type) {
    this.type = type;
    ClassLoader loader = type.getClassLoader();
    if (loader == null || loader == ClassLoader.getPlatformClassLoader()) {
      digest = Runtime.version().toString();
    } else {
      String ofJar = ofJarWith(type, loader);
      digest = ofJar == null ? ofMembers(type) : ofJar;
    }
  }

  /** Of the class's whole jar, or of the class itself where it has none. */
  String digest() {
    return digest;
  }

  List<String> constantsAmong(Set<String> words) {
    return constants().keySet().stream().filter(words::contains).toList();
  }

  /**
   * The digest, with the values that these constants have now. Janino inlines any static final
   * primitive, even one such as {@code Platform.BYTE_ARRAY_OFFSET} that depends on JVM flags.
   */
  String with(List<String> constantNames) {
    if (constantNames.isEmpty()) {
      return digest;
    }
    Key key = new Key().add(digest);
    for (String name : constantNames) {
      try {
        Field field = constants().get(name);
        key.add(String.valueOf(field == null ? null : field.get(null)));
      } catch (IllegalAccessException | LinkageError e) {
        key.add("out of Janino's reach too");
      }
    }
    return key.toString();
  }

  private Map<String, Field> constants() {
    Map<String, Field> known = constants;
    if (known == null) {
      known = new TreeMap<>();
      try {
        for (Field field : type.getDeclaredFields()) {
          int wanted = Modifier.PUBLIC | Modifier.STATIC | Modifier.FINAL;
          if ((field.getModifiers() & wanted) == wanted
              && (field.getType().isPrimitive() || field.getType() == String.class)) {
            known.put(field.getName(), field);
          }
        }
      } catch (LinkageError ignored) {
        // A field's type is missing, so Janino cannot have seen the fields either.
      }
      constants = known;
    }
    return known;
  }

  /** Not by the class's code source: one made at run time borrows that of whatever made it. */
  private static @Nullable String ofJarWith(Class<?> type, ClassLoader loader) {
    URL file = loader.getResource(type.getName().replace('.', '/') + ".class");
    if (file == null || !file.getProtocol().equals("jar")) {
      return null;
    }
    try {
      Path jar = CodeSources.fileOf(file);
      Optional<Path> origin = CodeSources.of(type);
      // An archived class names its jar by the real path.
      return origin.isPresent() && Files.isSameFile(origin.get(), jar)
          ? JAR_DIGESTS.computeIfAbsent(jar + " " + jar.toFile().lastModified(), key -> ofJar(jar))
          : null;
    } catch (IOException | RuntimeException notALocalJar) {
      return null;
    }
  }

  private static @Nullable String ofJar(Path jar) {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      ByteBuffer checksums = ByteBuffer.allocate(zip.size() * Integer.BYTES);
      zip.stream().forEach(entry -> checksums.putInt((int) entry.getCrc()));
      return new Key().add(new String(checksums.array(), ISO_8859_1)).toString();
    } catch (IOException e) {
      return null;
    }
  }

  /** From the loaded class and not from its file, which an IDE may have rewritten since. */
  private static String ofMembers(Class<?> type) {
    Key key = new Key().add(type.toGenericString()).add(String.valueOf(type.getSuperclass()));
    key.add(Arrays.toString(type.getInterfaces()));
    List<Supplier<Object[]>> kinds =
        List.of(
            type::getDeclaredConstructors,
            type::getDeclaredMethods,
            type::getDeclaredFields,
            type::getDeclaredClasses);
    for (Supplier<Object[]> members : kinds) {
      try {
        key.add(Stream.of(members.get()).map(Object::toString).sorted().toList());
      } catch (LinkageError e) {
        key.add(e);
      }
    }
    return key.toString();
  }
}
