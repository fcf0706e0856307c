package dev.touchpaper.cli;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.cache.ArchiveLock;
import dev.touchpaper.core.cache.CacheFolder;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "cache",
    description = "Shows where the cache is, and its size.",
    subcommands = WarmCommand.class,
    modelTransformer = EngineFlags.class)
final class CacheCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() throws IOException {
    CacheFolder cache = CacheFolder.of(EngineFlags.parse(spec));
    System.out.printf("%s: %d MB of %d MB%n", cache.path(), cache.size() >> 20, cache.megabytes());
    return 0;
  }

  /** A flag may stand before the subcommand's name, or after it. */
  private CacheFolder cacheOf(String subcommand) {
    return CacheFolder.of(
        EngineFlags.parse(
            spec, requireNonNull(spec.subcommands().get(subcommand)).getCommandSpec()));
  }

  @Command(
      name = "wait",
      description =
          "Waits for the archive that is built after a run, so that CI can save the cache.",
      modelTransformer = EngineFlags.class)
  void await() {
    settle(cacheOf("wait"));
  }

  private static void settle(CacheFolder cache) {
    ArchiveLock.awaitBuilders(cache);
    cache.purgeUnencrypted();
  }

  @Command(
      name = "clear",
      description = "Empties the cache, but for what running JVMs use.",
      modelTransformer = EngineFlags.class)
  void clear() throws IOException {
    CacheFolder cache = cacheOf("clear");
    settle(cache);
    cache.clear();
    long kept = cache.size();
    if (kept > 0) {
      System.out.printf(
          "Kept %d MB that running JVMs use; touchpaper stop ends warm workers.%n",
          Math.max(1, kept >> 20));
    }
  }
}
