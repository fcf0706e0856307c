package dev.touchpaper.daemon.pool;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.daemon.protocol.Link;
import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.WorkerFolder;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The user's workers: finds a running one for a spec, or starts one. */
public final class WorkerPool {
  private static final Duration TO_START = Duration.ofMinutes(2);

  private final Path cache;
  private final Duration idle;
  private final Consumer<String> notes;

  /** Those that this process has claimed, or is starting. */
  private final Set<Path> taken = ConcurrentHashMap.newKeySet();

  /**
   * @param cache the cache folder, each of which has workers of its own
   * @param idle how long a warm worker waits for another run
   * @param notes is told why a worker had to be replaced
   */
  public WorkerPool(Path cache, Duration idle, Consumer<String> notes) {
    this.cache = cache;
    this.idle = idle;
    this.notes = notes;
  }

  /** How many workers are running that could serve this spec. */
  public int count(WorkerSpec spec) throws IOException {
    return (int)
        folders(cache, prefix(spec)).stream().filter(each -> Files.exists(each.socket())).count();
  }

  public Connection claim(WorkerSpec spec) throws IOException, InterruptedException {
    String prefix = prefix(spec);
    for (WorkerFolder folder : folders(cache, prefix.substring(0, WorkerHome.DIGITS))) {
      if (!spec.warm() || !taken.add(folder.path())) {
        continue;
      }
      if (String.valueOf(folder.path().getFileName()).startsWith(prefix)) {
        Connection connection = tryToClaim(folder, null, spec);
        if (connection != null) {
          return connection;
        }
      } else if (ask(folder, new Message.AskStatus()) instanceof Message.Status other
          && !other.busy()) {
        notes.accept(
            "Replacing the worker for "
                + spec.name()
                + ": its libraries, JDK, flags, settings or environment have changed");
        ask(folder, new Message.Stop());
      }
      clearIfGone(folder).ifPresent(why -> notes.accept("The last worker left because " + why));
      taken.remove(folder.path());
    }
    return start(spec, prefix);
  }

  /** A folder's name says what its worker is for, and then how it was started. */
  private static String prefix(WorkerSpec spec) {
    return WorkerHome.digest(spec.name() + spec.warm()) + spec.key().substring(0, 12);
  }

  private Connection start(WorkerSpec spec, String prefix)
      throws IOException, InterruptedException {
    Path path =
        WorkerHome.open(cache)
            .resolve(prefix + WorkerHome.digest(System.nanoTime() + " " + ProcessHandle.current()));
    taken.add(path);
    WorkerFolder folder = new WorkerFolder(Files.createDirectory(path));
    Process process = spec.command(folder).start();
    process.getOutputStream().close();
    long deadline = System.nanoTime() + TO_START.toNanos();
    while (!process.waitFor(10, TimeUnit.MILLISECONDS) && System.nanoTime() < deadline) {
      Connection connection = tryToClaim(folder, process, spec);
      if (connection != null) {
        if (spec.sparkSubmit().isEmpty()) {
          Files.delete(folder.options()); // The build's flags may hold a password.
        }
        return connection;
      }
    }
    process.destroyForcibly();
    String output = Connection.lastOutput(folder);
    Folders.delete(path);
    throw new IOException("the worker for " + spec.name() + " did not start:\n" + output);
  }

  private @Nullable Connection tryToClaim(
      WorkerFolder folder, @Nullable Process process, WorkerSpec spec) {
    try {
      Link link = Link.to(folder.socket());
      link.send(new Message.Claim(idle.toSeconds()));
      if (link.receive() instanceof Message.Granted granted) {
        return new Connection(
            link, folder, granted.pid(), process, spec.warm(), () -> taken.remove(folder.path()));
      }
      link.close();
      return null;
    } catch (IOException notListening) {
      return null;
    }
  }

  public static List<Message.Status> status(Path cache) throws IOException {
    List<Message.Status> all = new ArrayList<>();
    for (WorkerFolder folder : folders(cache, "")) {
      if (ask(folder, new Message.AskStatus()) instanceof Message.Status status) {
        all.add(status);
      }
    }
    return all;
  }

  /** Ends every worker, busy or not. Returns how many there were. */
  public static int stop(Path cache) throws IOException {
    int running = status(cache).size();
    for (WorkerFolder folder : folders(cache, "")) {
      ask(folder, new Message.Stop());
      clearIfGone(folder);
    }
    return running;
  }

  /** Null if it gives no answer. */
  private static @Nullable Message ask(WorkerFolder folder, Message question) {
    try (Link link = Link.to(folder.socket())) {
      link.send(question);
      return link.receive();
    } catch (IOException notListening) {
      return null;
    }
  }

  /** Deletes the folder of a worker that has ended, and returns the reason that it gave. */
  private static Optional<String> clearIfGone(WorkerFolder folder) throws IOException {
    Optional<String> reason = Optional.empty();
    if (Files.exists(folder.farewell())) {
      reason = Optional.of(Files.readString(folder.farewell()));
    }
    boolean mayBeStarting =
        !Files.exists(folder.socket())
            && System.currentTimeMillis() - folder.path().toFile().lastModified()
                < TO_START.toMillis();
    if (reason.isPresent() || (!mayBeStarting && ask(folder, new Message.AskStatus()) == null)) {
      Folders.delete(folder.path());
    }
    return reason.filter(text -> !text.isEmpty());
  }

  private static List<WorkerFolder> folders(Path cache, String prefix) throws IOException {
    List<WorkerFolder> folders = new ArrayList<>();
    try (DirectoryStream<Path> all = Files.newDirectoryStream(WorkerHome.open(cache))) {
      for (Path each : all) {
        if (String.valueOf(each.getFileName()).startsWith(prefix)) {
          folders.add(new WorkerFolder(each));
        }
      }
    }
    // The same one each time, which is then the warmest.
    folders.sort(Comparator.comparing(WorkerFolder::path));
    return folders;
  }
}
