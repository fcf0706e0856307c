package dev.touchpaper.daemon.worker;

import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.files.Stamps;
import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.WorkerFolder;
import dev.touchpaper.daemon.usage.GatewayLog;
import dev.touchpaper.engine.context.PythonGateway;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Python process's use of this JVM, which spark-submit has started. */
final class GatewayRun {
  private static final String STALE = "a jar or a file of settings has changed";
  private static final Map<String, String> FIRST_STAMPS = stamps();

  private final JvmState before = new JvmState();
  private final LastingCalls calls = new LastingCalls(Set.of());
  private final WorkerFolder folder;
  private @Nullable PythonGateway gateway;

  GatewayRun(WorkerFolder folder) {
    this.folder = folder;
  }

  Message open(Message.OpenGateway request) throws IOException, ReflectiveOperationException {
    if (!stamps().equals(FIRST_STAMPS)) {
      return new Message.Refused(STALE);
    }
    Files.createDirectories(folder.scratch());
    request.systemProperties().forEach(System::setProperty);
    gateway = PythonGateway.open(request.variables(), calls::note);
    return new Message.Gateway(gateway.port(), gateway.secret());
  }

  /** Does what an exit would have done, or returns why the JVM must really exit. */
  Optional<String> conclude() throws IOException {
    GatewayLog.stop();
    return Reset.conclude(calls, Thread.currentThread().getContextClassLoader());
  }

  /** Leaves the JVM as the run found it, or returns why it cannot. */
  Optional<String> cleanUp() throws IOException, InterruptedException {
    if (gateway == null) {
      return Optional.of(STALE);
    }
    gateway.close();
    Optional<String> obstacle = Reset.to(before, folder, Set.of());
    gateway.resetLogs();
    return obstacle;
  }

  /** Only this JVM knows its class path, which spark-submit has put together from many settings. */
  private static Map<String, String> stamps() {
    Set<Path> entries = new TreeSet<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      entries.add(Path.of(entry).toAbsolutePath());
    }
    if (Thread.currentThread().getContextClassLoader() instanceof URLClassLoader submitted) {
      Stream.of(submitted.getURLs())
          .filter(url -> url.getProtocol().equals("file"))
          .map(CodeSources::toPath)
          .forEach(entries::add);
    }
    // A wildcard would take in a new jar beside one of these.
    List<Path> jarFolders =
        entries.stream()
            .filter(Files::isRegularFile)
            .map(jar -> jar.resolveSibling(""))
            .distinct()
            .toList();
    try {
      Map<String, String> stamps = Stamps.under(List.copyOf(entries), "");
      stamps.putAll(Stamps.under(jarFolders, ".jar", subfolder -> false));
      return stamps;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
