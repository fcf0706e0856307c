package dev.touchpaper.daemon.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.JdkInternals;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.net.URLDecoder;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Loads one run's version of the project's classes, above libraries that stay loaded. It looks at
 * the project first, as a build's own class path does.
 */
final class ProjectLoader extends URLClassLoader {
  private static final ThreadLocal<Boolean> ASKING_LIBRARIES = new ThreadLocal<>();

  /** These are read through the context class loader, or all together, or not at all. */
  private static final Pattern IN_MANY_JARS =
      Pattern.compile("META-INF/.*|module-info\\.class|log4j[^/]*|reference\\.conf|LICENSE|NOTICE");

  private static volatile @Nullable ProjectLoader current;

  static {
    registerAsParallelCapable();
  }

  private final Set<String> classes;
  private final BlockingQueue<String> overlooked = new LinkedBlockingQueue<>();

  private ProjectLoader(URL[] entries, Set<String> classes) {
    super(entries, ClassLoader.getSystemClassLoader());
    this.classes = classes;
  }

  /**
   * @param classes the internal names of those in folders
   */
  static ProjectLoader open(List<String> entries, Set<String> classes)
      throws IOException, ReflectiveOperationException {
    URL[] urls = new URL[entries.size()];
    for (int i = 0; i < urls.length; i++) {
      String entry = entries.get(i);
      String uri = new File(entry).toURI().toString();
      // A folder that does not exist yet would be taken for a jar.
      urls[i] = new URL(entry.endsWith(File.separator) && !uri.endsWith("/") ? uri + "/" : uri);
    }
    if (current == null) {
      JdkInternals.appendToClassPath(new URL(null, "touchpaper:/", new LastResort()));
    }
    ProjectLoader loader = new ProjectLoader(urls, classes);
    current = loader;
    return loader;
  }

  /** A class or resource that a library has too. Libraries would get their own, not this one. */
  Optional<String> shadowed() throws IOException {
    for (URL entry : getURLs()) {
      Path folder = CodeSources.toPath(entry);
      for (Path file : Files.isDirectory(folder) ? Folders.filesUnder(folder) : Set.<Path>of()) {
        String name = Folders.resourceName(folder, file);
        if (!IN_MANY_JARS.matcher(name).matches()
            && inLibraries(() -> getParent().getResource(name)) != null) {
          return Optional.of(name);
        }
      }
    }
    return Optional.empty();
  }

  /** What, since the last call, libraries have failed to find although the project has it. */
  List<String> takeOverlooked() {
    List<String> names = new ArrayList<>();
    overlooked.drainTo(names);
    return names;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!classes.contains(name.replace('.', '/')) && !TestRun.KIT_CLASS.matcher(name).matches()) {
      return getParent().loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own == null ? inLibraries(() -> getParent().getResource(name)) : own;
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    List<URL> all = Collections.list(findResources(name));
    all.addAll(inLibraries(() -> getParent().resources(name).toList()));
    return Collections.enumeration(all);
  }

  private static <T extends @Nullable Object> T inLibraries(Supplier<T> search) {
    ASKING_LIBRARIES.set(true);
    try {
      return search.get();
    } finally {
      ASKING_LIBRARIES.remove();
    }
  }

  /** The last entry of the libraries' class path. It has nothing, but sees what they look for. */
  private static final class LastResort extends URLStreamHandler {
    @Override
    protected URLConnection openConnection(URL missing) throws IOException {
      ProjectLoader project = current;
      String name = URLDecoder.decode(missing.getPath().replace("+", "%2B"), UTF_8).substring(1);
      if (project != null && ASKING_LIBRARIES.get() == null) {
        URL own = project.findResource(name);
        // The only jar here is the kit's, which has nothing for a library.
        if (own != null && own.getProtocol().equals("file")) {
          project.overlooked.add(name);
        }
      }
      throw new FileNotFoundException(name);
    }
  }
}
