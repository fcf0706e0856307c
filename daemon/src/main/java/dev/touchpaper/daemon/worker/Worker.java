package dev.touchpaper.daemon.worker;

import dev.touchpaper.daemon.protocol.Link;
import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.WorkerFolder;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A worker's main class. It serves one claim at a time, and a warm one then waits for the next. Its
 * arguments are its folder, its name for people, and whether it is warm.
 */
public final class Worker {
  private static final Duration FIRST_CLAIM = Duration.ofMinutes(1);

  private record Claimant(Link link, Message.Claim claim) {}

  private final WorkerFolder folder;
  private final String name;
  private final BlockingQueue<Claimant> claimants = new LinkedBlockingQueue<>();
  private final AtomicBoolean claimed = new AtomicBoolean();
  private final Compilers compilers = new Compilers();
  private final Upkeep upkeep;

  private Worker(WorkerFolder folder, String name) {
    this.folder = folder;
    this.name = name;
    this.upkeep = new Upkeep(folder);
  }

  public static void main(String[] arguments) throws IOException {
    Worker worker = new Worker(new WorkerFolder(Path.of(arguments[0])), arguments[1]);
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    server.bind(UnixDomainSocketAddress.of(worker.folder.socket()));
    Threads.daemon("touchpaper-door", () -> worker.answer(server));
    try {
      worker.serve(Boolean.parseBoolean(arguments[2]));
    } catch (Throwable e) { // Whatever it is, the JVM must not linger behind its socket.
      e.printStackTrace();
      worker.leave(e.toString());
    }
  }

  private void answer(ServerSocketChannel server) {
    while (server.isOpen()) {
      try {
        Link link = new Link(server.accept());
        Message first = link.receive();
        if (first instanceof Message.Claim claim && !claimed.getAndSet(true)) {
          claimants.add(new Claimant(link, claim));
        } else if (first instanceof Message.Stop) {
          leave(""); // The link closes as the process ends, which is what the caller waits for.
        } else {
          try (link) {
            link.send(upkeep.status(name, claimed.get()));
          }
        }
      } catch (IOException ignored) {
        // The caller has gone.
      }
    }
  }

  private void serve(boolean warm) throws IOException, InterruptedException {
    Duration patience = FIRST_CLAIM;
    for (long since = System.nanoTime(); ; ) {
      Claimant next = claimants.poll(Upkeep.INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
      Optional<String> reason;
      if (next == null) {
        reason = upkeep.whileIdle(Duration.ofNanos(System.nanoTime() - since), patience);
      } else {
        Session session = new Session(next.link(), folder, compilers, () -> claimed.set(false));
        long start = System.nanoTime();
        reason = session.serve();
        if (reason.isEmpty()) {
          reason = warm ? session.cleanUp() : Optional.of("");
        }
        if (reason.isEmpty()) {
          reason = upkeep.afterRun(Duration.ofNanos(System.nanoTime() - start));
        }
        patience = Duration.ofSeconds(next.claim().idleSeconds());
        since = System.nanoTime();
      }
      reason.ifPresent(this::leave);
    }
  }

  /**
   * @param reason for the next run to tell the user, or empty if that asked for it
   */
  private void leave(String reason) {
    folder.socket().toFile().delete();
    folder.deleteOutput();
    try {
      Files.writeString(folder.farewell(), reason);
    } catch (IOException ignored) {
      // Its folder has been deleted.
    }
    Threads.exit();
  }
}
