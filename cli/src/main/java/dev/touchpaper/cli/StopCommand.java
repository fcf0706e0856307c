package dev.touchpaper.cli;

import dev.touchpaper.daemon.pool.WorkerPool;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "stop", description = "Ends every worker.", modelTransformer = EngineFlags.class)
final class StopCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() throws IOException {
    System.out.println(
        "Workers stopped: " + WorkerPool.stop(EngineFlags.parse(spec).cacheFolder()));
    return 0;
  }
}
