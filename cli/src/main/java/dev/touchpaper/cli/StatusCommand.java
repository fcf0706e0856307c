package dev.touchpaper.cli;

import dev.touchpaper.daemon.pool.WorkerPool;
import dev.touchpaper.daemon.protocol.Message;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "status",
    description = "Lists the warm workers.",
    modelTransformer = EngineFlags.class)
final class StatusCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() throws IOException {
    List<Message.Status> workers = WorkerPool.status(EngineFlags.parse(spec).cacheFolder());
    if (workers.isEmpty()) {
      System.out.println("No workers are running.");
    }
    for (Message.Status each : workers) {
      System.out.printf(
          "%d: %s, %d runs, %d MB of heap, %d MB of classes, for %s%n",
          each.pid(),
          each.busy() ? "busy" : "idle",
          each.runs(),
          each.heapBytes() >> 20,
          each.metaspaceBytes() >> 20,
          each.name());
    }
    return 0;
  }
}
