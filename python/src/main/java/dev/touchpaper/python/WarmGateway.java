package dev.touchpaper.python;

import dev.touchpaper.core.settings.ContinuousIntegration;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.daemon.pool.Connection;
import dev.touchpaper.daemon.pool.WorkerPool;
import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.worker.Output;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;

/**
 * Takes the place of spark-submit under PySpark: it claims a warm worker, says where that listens,
 * passes its output on, and lets it go when Python closes standard input. If it ends without an
 * answer, the plugin starts a JVM as Spark would.
 *
 * <p>Its arguments are {@code always} or {@code outside-ci}, the project's folder, and the command.
 */
public final class WarmGateway {
  private static final Duration IDLE = Duration.ofMinutes(30);
  private static final Duration TO_OPEN = Duration.ofMinutes(1);
  private static final long OUTPUT_INTERVAL_MILLIS = 10;

  private WarmGateway() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (!arguments[0].equals("always") && ContinuousIntegration.isDetected()) {
      return;
    }
    Submission submission =
        new Submission(arguments[1], List.of(arguments).subList(2, arguments.length));
    if (submission.mayFetchOtherJars()) {
      return;
    }
    WorkerPool pool = new WorkerPool(Settings.ofThisJvm().cacheFolder(), IDLE, Notices::print);
    // Each that refuses then leaves, and a new one has nothing to be stale about.
    for (boolean tryAnother = true; tryAnother; ) {
      try (Connection worker = pool.claim(submission.worker());
          Output out = new Output(worker.folder().out());
          Output err = new Output(worker.folder().err())) {
        worker.send(submission.request());
        if (worker.receive(TO_OPEN) instanceof Message.Gateway gateway) {
          submission.answer(gateway);
          relayUntilPythonEnds(out, err);
          return;
        }
        tryAnother = worker.wasWarm();
      }
    }
  }

  private static void relayUntilPythonEnds(Output out, Output err) throws InterruptedException {
    Thread input = new Thread(new FutureTask<>(System.in::readAllBytes));
    input.start();
    do {
      input.join(OUTPUT_INTERVAL_MILLIS);
      System.out.print(out.take());
      System.err.print(err.take());
    } while (input.isAlive());
  }
}
