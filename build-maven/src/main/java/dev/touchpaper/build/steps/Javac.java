package dev.touchpaper.build.steps;

import dev.touchpaper.daemon.pool.Connection;
import dev.touchpaper.daemon.pool.WorkerPool;
import dev.touchpaper.daemon.pool.WorkerSpec;
import dev.touchpaper.daemon.protocol.Message;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The Java compiler, in a worker of its own so that it is warm for the next edit. */
public final class Javac implements Closeable {
  private static final Duration LONGEST = Duration.ofHours(1);

  private final WorkerPool pool;
  private final WorkerSpec spec;

  private @Nullable Connection worker;

  public Javac(WorkerPool pool, WorkerSpec spec) {
    this.pool = pool;
    this.spec = spec;
  }

  void compile(Message.Compile request) throws IOException, InterruptedException {
    Message.Compiled compiled = run(request);
    if (!compiled.succeeded()) {
      throw new IOException("the project does not compile:\n" + compiled.diagnostics().strip());
    }
  }

  boolean succeeds(Message.Compile request) throws IOException, InterruptedException {
    return run(request).succeeded();
  }

  private Message.Compiled run(Message.Compile request) throws IOException, InterruptedException {
    if (worker == null) {
      worker = pool.claim(spec);
    }
    worker.send(request);
    Message answer = worker.receive(LONGEST);
    if (answer instanceof Message.Fatal fatal) {
      throw new IOException("the compiler stopped: " + fatal.reason() + "\n" + fatal.detail());
    }
    return (Message.Compiled) answer;
  }

  @Override
  public void close() throws IOException {
    if (worker != null) {
      worker.close();
    }
  }
}
