package dev.touchpaper.daemon.usage;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.cache.CheckedFile;
import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.Stamps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * What the things that a test can use are like now. Each is looked at once, and described in terms
 * that hold in any checkout of the project.
 */
public final class Fingerprints {
  /** Past this, a file goes by its size and time. */
  private static final long LARGEST_READ = 256 << 20;

  /** Past this, it is read again only when its size or time changes. */
  private static final long LARGEST_READ_EACH_TIME = 4 << 20;

  private static final String DIGEST = "digest";
  private static final String FOLDER = "folder";

  /** Tools and test runs leave these, and neither Python nor pytest finds anything in them. */
  private static final Pattern LITTER =
      Pattern.compile(
          "\\..*|.*\\.(xml|log|egg-info)|__pycache__|spark-warehouse|metastore_db|artifacts|htmlcov");

  /** Only pytest imports a module of tests, so a new one takes no other module's place. */
  private static final Pattern MODULE =
      Pattern.compile("(?!test_.*|.*_test\\.py).*\\.(py|pyc|so|pyd)");

  final Path project;
  final CacheFolder cache;
  private final Map<String, String> environment;
  private final Map<String, String> digests = new HashMap<>();

  public Fingerprints(Path project, Map<String, String> environment, CacheFolder cache) {
    this.cache = cache;
    this.project = project;
    this.environment = environment;
  }

  /** It is a digest, so a variable's value is never written down. */
  public String of(String key) {
    String digest = digestOf(key);
    return digest.equals(Use.UNKNOWN) ? digest : new Key().add(digest).toString();
  }

  /** Whether a use's fingerprint is this one still, but for a folder that its run has made. */
  public boolean isAsRecorded(String key, String recorded) {
    return of(key).equals(recorded)
        || (digestOf(key).equals(FOLDER) && recorded.equals(ofAbsentFile()));
  }

  /** That of any file that is not there. */
  static String ofAbsentFile() {
    return new Key().add(Stamps.ABSENT).toString();
  }

  /** A key that only those can make who have these things, and not just their fingerprints. */
  public Key secretOf(Collection<String> keys) {
    Key secret = new Key();
    keys.stream()
        .map(this::digestOf)
        .filter(digest -> !digest.equals(FOLDER) && !digest.equals(Stamps.ABSENT))
        .sorted()
        .forEach(secret::add);
    return secret;
  }

  Path pathOf(String key) {
    return project.resolve(Use.nameIn(key)).normalize();
  }

  /** Whether a file's content, or the names that count in a folder, are later than this. */
  boolean changedAfter(String key, long millis) {
    return switch (Use.of(key)) {
      case FILE -> Files.isRegularFile(pathOf(key)) && pathOf(key).toFile().lastModified() > millis;
      case LISTING -> pathOf(key).toFile().lastModified() > millis;
      // The folder's own time also moves for the names that do not count.
      case MODULES, TESTS ->
          namesIn(key).stream()
              .map(name -> pathOf(key).resolve(name).toFile())
              .anyMatch(file -> file.isFile() && file.lastModified() > millis);
      default -> false;
    };
  }

  private String digestOf(String key) {
    return digests.computeIfAbsent(key, this::look);
  }

  private String look(String key) {
    return switch (Use.of(key)) {
      case FILE -> ofFile(pathOf(key));
      case LISTING, MODULES, TESTS -> namesIn(key).toString();
      case VARIABLE ->
          Optional.ofNullable(environment.get(Use.nameIn(key)))
              .map(value -> Setup.portable(value, project))
              .toString();
      case PROCESS, ENVIRONMENT, SOCKET, NATIVE_LIBRARY, UNNAMED_FILE, CLASS, THREAD -> Use.UNKNOWN;
    };
  }

  private SortedSet<String> namesIn(String key) {
    Path folder = pathOf(key);
    SortedSet<String> names = list(folder);
    // Python makes this as it likes, so no test can depend on it.
    names.remove("__pycache__");
    if (Use.of(key) != Use.LISTING) {
      names.removeIf(LITTER.asMatchPredicate());
    }
    if (Use.of(key) == Use.MODULES) {
      names.removeIf(name ->
          !isModule(name) && list(folder.resolve(name)).stream().noneMatch(Fingerprints::isModule));
    }
    return names;
  }

  private static boolean isModule(String name) {
    return MODULE.matcher(name).matches();
  }

  private static SortedSet<String> list(Path folder) {
    return new TreeSet<>(
        List.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0])));
  }

  private String ofFile(Path file) {
    try {
      if (Files.isDirectory(file)) {
        return FOLDER;
      }
      return Files.isRegularFile(file) && Files.size(file) <= LARGEST_READ
          ? contentOf(file)
          : Stamps.of(file);
    } catch (IOException e) {
      return Use.UNKNOWN;
    }
  }

  private String contentOf(Path file) throws IOException {
    if (Files.size(file) <= LARGEST_READ_EACH_TIME) {
      return new Key().addContent(file).toString();
    }
    Path known = cache.resolve("digests", new Key().add(file).add(Stamps.of(file)).toString());
    String digest = CheckedFile.entriesIn(known).get(DIGEST);
    if (digest == null) {
      digest = new Key().addContent(file).toString();
      cache.write(known, CheckedFile.of(Map.of(DIGEST, digest)));
    }
    return digest;
  }
}
