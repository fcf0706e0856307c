package dev.touchpaper.daemon.usage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * What the folders on a class path have that libraries look at only once in a JVM.
 *
 * @param settings a digest of the files of settings, by resource name
 */
public record ClassFolders(SortedMap<String, String> settings, SortedSet<String> packages) {
  private static final Pattern SETTINGS_FILE =
      Pattern.compile(
          "[^/]*\\.(properties|xml|conf|ya?ml)|log4j2?(-test)?\\.\\w+|(META-INF/services|mockito-extensions)/.*");

  public static ClassFolders read(List<Path> folders) throws IOException {
    SortedMap<String, String> settings = new TreeMap<>();
    SortedSet<String> packages = new TreeSet<>();
    for (Path folder : folders) {
      for (Path file : Folders.filesUnder(folder)) {
        String name = Folders.resourceName(folder, file);
        if (name.endsWith(".class")) {
          packages.add(name.substring(0, name.lastIndexOf('/') + 1));
        } else if (SETTINGS_FILE.matcher(name).matches()) {
          settings.merge(name, new Key().add(withoutComments(file)).toString(), String::concat);
        }
      }
    }
    return new ClassFolders(settings, packages);
  }

  /** A build that writes a properties file puts the time in a comment. */
  private static String withoutComments(Path file) throws IOException {
    String text = Files.readString(file, ISO_8859_1);
    return file.toString().endsWith(".properties") ? text.replaceFirst("\\A(#.*\\R)+", "") : text;
  }
}
