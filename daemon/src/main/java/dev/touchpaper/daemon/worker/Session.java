package dev.touchpaper.daemon.worker;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.daemon.protocol.Link;
import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.WorkerFolder;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** One claim on a worker: a run of tests, one of PySpark, or some compilations. */
final class Session {
  private final Link link;
  private final WorkerFolder folder;
  private final Compilers compilers;
  private final Runnable onRelease;
  private final BlockingQueue<Message> requests = new LinkedBlockingQueue<>();

  /** A channel closes if the thread that uses it is interrupted, and tests interrupt theirs. */
  private final ExecutorService sender =
      Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "touchpaper-sender");
        thread.setDaemon(true);
        return thread;
      });

  private volatile boolean working;
  private volatile @Nullable TestRun run;
  private volatile @Nullable GatewayRun gateway;

  Session(Link link, WorkerFolder folder, Compilers compilers, Runnable onRelease) {
    this.link = link;
    this.folder = folder;
    this.compilers = compilers;
    this.onRelease = onRelease;
  }

  /** Returns when the claim is released, with the reason if the JVM must exit at once. */
  Optional<String> serve() throws IOException, InterruptedException {
    Thread lastWords = new Thread(this::reportExit, "touchpaper-last-words");
    Runtime.getRuntime().addShutdownHook(lastWords);
    send(new Message.Granted(ProcessHandle.current().pid()));
    Threads.daemon("touchpaper-receiver", this::receive);
    // A new one for each run, so that no thread-local, such as Spark's active session, is left.
    Thread main = new Thread(this::work, "main");
    main.start();
    main.join();
    Runtime.getRuntime().removeShutdownHook(lastWords);
    Optional<String> obstacle = conclude();
    if (obstacle.isPresent()) {
      send(new Message.Leaving());
      return obstacle;
    }
    onRelease.run();
    send(new Message.Release());
    sender.shutdown();
    link.close();
    return Optional.empty();
  }

  /** The part of clearing up that the command waits for, since it decides on shutdown hooks. */
  private Optional<String> conclude() throws IOException {
    GatewayRun served = gateway;
    if (served != null) {
      return served.conclude();
    }
    TestRun finished = run;
    return finished == null ? Optional.empty() : finished.conclude();
  }

  /** Returns why the JVM cannot be used again, if it cannot. */
  Optional<String> cleanUp() throws IOException, InterruptedException {
    GatewayRun served = gateway;
    if (served != null) {
      return served.cleanUp();
    }
    TestRun finished = run;
    return finished == null ? Optional.empty() : finished.cleanUp();
  }

  private void receive() {
    for (Message next = link.receive(); !(next instanceof Message.Release); next = link.receive()) {
      if (next instanceof Message.DumpThreads) {
        die("it hung", Threads.dump());
      } else if (next != null) {
        working = true;
        requests.add(next);
      } else if (working) {
        folder.deleteOutput(); // The command was interrupted or killed, and so cannot.
        Threads.halt();
      } else {
        break;
      }
    }
    requests.add(new Message.Release());
  }

  private void work() {
    try {
      for (Message next = requests.take(); !(next instanceof Message.Release); ) {
        Message answer = answer(next);
        working = false;
        send(answer);
        next = requests.take();
      }
      TestRun finished = run;
      if (finished != null) {
        finished.end();
      }
    } catch (Throwable e) { // JUnit lets an OutOfMemoryError through.
      try {
        die(e.toString(), Threads.traceOf(e));
      } finally {
        Threads.halt();
      }
    }
  }

  private Message answer(Message request) throws IOException, ReflectiveOperationException {
    if (request instanceof Message.Compile compile) {
      return compilers.compile(compile);
    }
    if (request instanceof Message.OpenGateway open) {
      GatewayRun opened = new GatewayRun(folder);
      gateway = opened;
      return opened.open(open);
    }
    if (request instanceof Message.Begin begin) {
      TestRun begun = new TestRun(begin, folder, this::send);
      run = begun;
      return begun.open();
    }
    return requireNonNull(run).run((Message.Run) request);
  }

  private void reportExit() {
    Threads.exitCall().ifPresent(stack -> send(new Message.Fatal("System.exit was called", stack)));
  }

  private void die(String reason, String detail) {
    send(new Message.Fatal(reason, detail));
    Threads.halt();
  }

  /** Waits until it is sent, since the test that comes next may end the JVM. */
  private void send(Message message) {
    Runnable sending =
        () -> {
          try {
            link.send(message);
          } catch (IOException ignored) {
            // The receiver notices too.
          }
        };
    CompletableFuture.runAsync(sending, sender).join();
  }
}
