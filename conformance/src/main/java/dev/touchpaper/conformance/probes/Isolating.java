package dev.touchpaper.conformance.probes;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/**
 * Runs {@link Program} in a loader of its own, as Surefire does with useSystemClassLoader=false.
 */
public final class Isolating {
  private Isolating() {}

  public static void main(String[] classPath) throws Exception {
    URL[] urls = new URL[classPath.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = Path.of(classPath[i]).toUri().toURL();
    }
    ClassLoader loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    loader
        .loadClass(Isolating.class.getPackageName() + ".Program")
        .getMethod("main", String[].class)
        .invoke(null, (Object) new String[0]);
  }
}
