package dev.touchpaper.daemon.pool;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.settings.Secrets;
import dev.touchpaper.daemon.protocol.Link;
import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.WorkerFolder;
import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A claim on one worker. */
public final class Connection implements AutoCloseable {
  private static final Duration FOR_LAST_WORDS = Duration.ofSeconds(15);
  private static final Duration TO_RELEASE = Duration.ofMinutes(1);
  private static final int LINES_OF_OUTPUT = 30;

  private final Link link;
  private final WorkerFolder folder;
  private final Optional<ProcessHandle> jvm;
  private final @Nullable Process started;
  private final boolean warm;
  private final Runnable onClose;
  private final BlockingQueue<Optional<Message>> received = new LinkedBlockingQueue<>();

  private boolean dead;
  private Message.@Nullable Fatal failureAtRelease;

  /**
   * @param started its process, unless an earlier run started it
   */
  Connection(
      Link link,
      WorkerFolder folder,
      long pid,
      @Nullable Process started,
      boolean warm,
      Runnable onClose) {
    this.link = link;
    this.folder = folder;
    this.jvm = ProcessHandle.of(pid);
    this.started = started;
    this.warm = warm;
    this.onClose = onClose;
    Thread reader = new Thread(this::read, "touchpaper-reader");
    reader.setDaemon(true);
    reader.start();
  }

  private void read() {
    Message next;
    do {
      next = link.receive();
      received.add(Optional.ofNullable(next));
    } while (next != null);
  }

  public WorkerFolder folder() {
    return folder;
  }

  public boolean wasWarm() {
    return started == null;
  }

  public void send(Message message) {
    try {
      link.send(message);
    } catch (IOException ignored) {
      // The next receive says what became of the worker.
    }
  }

  /** The next message. If the worker ends, or is silent for too long, it is a last, fatal one. */
  public Message receive(Duration timeout) throws IOException, InterruptedException {
    Optional<Message> next = received.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
    Message message = next == null ? hang(timeout) : next.isPresent() ? next.get() : crash();
    dead = message instanceof Message.Fatal;
    return message;
  }

  private Message.Fatal hang(Duration timeout) throws InterruptedException {
    send(new Message.DumpThreads());
    String threads = "";
    for (Optional<Message> next;
        (next = received.poll(FOR_LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS)) != null
            && next.isPresent(); ) {
      threads = next.get() instanceof Message.Fatal dump ? dump.detail() : threads;
    }
    jvm.ifPresent(ProcessHandle::destroyForcibly); // It may be too stuck to end itself.
    return new Message.Fatal("it timed out after " + timeout.toSeconds() + " s", threads);
  }

  private Message.Fatal crash() throws IOException, InterruptedException {
    boolean ended = started != null && started.waitFor(5, TimeUnit.SECONDS);
    String code = ended ? " with exit code " + requireNonNull(started).exitValue() : "";
    return new Message.Fatal("its JVM crashed or was killed" + code, lastOutput(folder));
  }

  static String lastOutput(WorkerFolder folder) throws IOException {
    Deque<String> last = new ArrayDeque<>();
    for (Path file : List.of(folder.err(), folder.out())) {
      if (Files.exists(file)) {
        try (BufferedReader lines =
            new BufferedReader(new FileReader(file.toFile(), Charset.defaultCharset()))) {
          for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            last.addLast(line);
            if (last.size() > LINES_OF_OUTPUT) {
              last.removeFirst();
            }
          }
        }
      }
    }
    return Secrets.in(List.of()).hide(String.join("\n", last)); // The JVM echoes some of its flags.
  }

  @Override
  public void close() throws IOException {
    try (link) {
      if (!dead) {
        send(new Message.Release());
        Message answer = receive(TO_RELEASE);
        if (answer instanceof Message.Leaving) {
          // The link closes as the process ends, which is after its shutdown hooks have run.
          received.poll(TO_RELEASE.toMillis(), TimeUnit.MILLISECONDS);
        } else if (answer instanceof Message.Fatal fatal) {
          failureAtRelease = fatal;
        }
      }
      if (dead || !warm) {
        awaitEnd();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      onClose.run();
    }
  }

  /** What went wrong as the claim ended, such as in closing JUnit's session. */
  public Optional<Message.Fatal> failureAtRelease() {
    return Optional.ofNullable(failureAtRelease);
  }

  /** Its shutdown hooks may have something to write, such as coverage. */
  private void awaitEnd() throws InterruptedException {
    if (started != null && !started.waitFor(TO_RELEASE.toSeconds(), TimeUnit.SECONDS)) {
      started.destroyForcibly();
    }
    Folders.delete(folder.path());
  }
}
