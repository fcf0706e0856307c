package dev.touchpaper.core.files;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Where classes come from. */
public final class CodeSources {
  private CodeSources() {}

  /** The jar or folder that a class was loaded from, if it came from one. */
  public static Optional<Path> of(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location == null || !location.getProtocol().equals("file")) {
      return Optional.empty();
    }
    return Optional.of(toPath(location));
  }

  /** The file that holds a resource: its jar, or the resource itself. */
  public static Path fileOf(URL resource) throws IOException {
    return toPath(
        resource.openConnection() instanceof JarURLConnection inJar
            ? inJar.getJarFileURL()
            : resource);
  }

  /**
   * A resource's content. {@link URL#openStream} would settle things before the program has had its
   * say: the security providers and the time zone as it checks a jar's signature, and the way that
   * arrays are sorted as it reads from the JDK's image.
   */
  public static byte[] read(URL resource) throws IOException {
    if (resource.getProtocol().equals("jrt")) {
      String[] moduleAndName = resource.getPath().substring(1).split("/", 2);
      try (ModuleReader module =
          ModuleFinder.ofSystem().find(moduleAndName[0]).orElseThrow().open()) {
        ByteBuffer content = module.read(moduleAndName[1]).orElseThrow();
        byte[] bytes = new byte[content.remaining()];
        content.get(bytes);
        return bytes;
      }
    }
    if (resource.openConnection() instanceof JarURLConnection inJar
        && inJar.getJarFileURL().getProtocol().equals("file")) {
      try (ZipFile jar = new ZipFile(toPath(inJar.getJarFileURL()).toFile());
          InputStream in = jar.getInputStream(jar.getEntry(inJar.getEntryName()))) {
        return in.readAllBytes();
      }
    }
    try (InputStream in = resource.openStream()) {
      return in.readAllBytes();
    }
  }

  /** The main attributes of a jar's manifest; empty if it has none, or is a lone class file. */
  public static Attributes manifestOf(Path jar) throws IOException {
    return wholeManifestOf(jar).getMainAttributes();
  }

  /** Whether the JVM demands that all of some package comes from this jar. */
  public static boolean sealsPackages(Path jar) throws IOException {
    Manifest manifest = wholeManifestOf(jar);
    return Stream.concat(
            Stream.of(manifest.getMainAttributes()), manifest.getEntries().values().stream())
        .anyMatch(section -> Boolean.parseBoolean(section.getValue(Attributes.Name.SEALED)));
  }

  private static Manifest wholeManifestOf(Path jar) throws IOException {
    if (jar.toString().endsWith(".class")) {
      return new Manifest();
    }
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      return Objects.requireNonNullElse(file.getManifest(), new Manifest());
    }
  }

  public static Path toPath(URL file) {
    try {
      return Path.of(file.toURI());
    } catch (URISyntaxException notEscaped) {
      return new File(file.getPath()).toPath(); // File.toURL() makes these.
    }
  }
}
