package dev.touchpaper.daemon.usage;

import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps the values of variables and properties out of the names of files in a record. */
final class RevealingNames {
  /** A shorter value is in many paths by chance. */
  private static final int SHORTEST = 8;

  private final List<String> givenFolders;
  private final List<String> properties;

  RevealingNames(Path project, Collection<String> properties) {
    givenFolders = List.of(project.toString(), System.getProperty("user.home"));
    this.properties = List.copyOf(properties);
  }

  /** The dependencies, with an {@link Use#UNNAMED_FILE} for those that would give a value away. */
  Set<String> leftOutOf(Set<String> keys) {
    Stream<String> variables =
        keys.stream()
            .filter(key -> Use.of(key) == Use.VARIABLE)
            .map(key -> System.getenv(Use.nameIn(key)))
            .filter(Objects::nonNull);
    // The path of a file that is there is no secret, and builds often pass one.
    List<String> values =
        Stream.concat(properties.stream(), variables)
            .filter(value -> value.length() >= SHORTEST && !isPathOfAFile(value))
            .toList();
    return keys.stream()
        .map(key -> reveals(key, values) ? Use.UNNAMED_FILE.key("") : key)
        .collect(toSet());
  }

  private static boolean isPathOfAFile(String value) {
    return value.contains(File.separator) && new File(value).exists();
  }

  private boolean reveals(String key, List<String> values) {
    if (!Use.isPath(key) || key.endsWith(".class")) {
      return false;
    }
    String path = Use.nameIn(key);
    int start =
        givenFolders.stream().filter(path::startsWith).mapToInt(String::length).max().orElse(0);
    return values.stream()
        .anyMatch(value -> path.indexOf(value, Math.max(0, start - value.length() + 1)) >= 0);
  }
}
