package dev.touchpaper.engine.shortcuts.pythonworkers;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.support.SelfCheck;
import java.io.IOException;
import java.net.Socket;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Has Spark's Python daemons forked by a {@link ForkServer}. */
public final class DaemonHooks {
  private static final int MOST_SERVERS = 8;
  private static final Map<List<Object>, ForkServer> SERVERS = new LinkedHashMap<>();

  /** They limit a worker's address space, much of which a fork server's libraries would take. */
  private static final List<String> MEMORY_LIMITS =
      List.of("PYSPARK_EXECUTOR_MEMORY_MB", "PYSPARK_PLANNER_MEMORY_MB");

  private DaemonHooks() {}

  @Redirect(
      value = "org.apache.spark.api.python.PythonWorkerFactory#startDaemon",
      call = "java.lang.ProcessBuilder#start")
  public static Process start(ProcessBuilder daemon) throws IOException {
    if (daemon.command().subList(1, 3).equals(List.of("-m", "pyspark.daemon"))
        && MEMORY_LIMITS.stream().noneMatch(daemon.environment()::containsKey)) {
      try {
        ForkServer server = serverFor(daemon);
        if (SelfCheck.ON) {
          server.compareWithNewProcess(daemon);
        }
        Process forked = server.fork(daemon);
        Shortcut.PYTHON_WORKERS.ran();
        return forked;
      } catch (IOException ignored) {
        // Spark's own way will fail too, and say why in the words that tests know.
      }
    }
    return daemon.start();
  }

  /** Nagle's algorithm holds a second small write back until the first is acknowledged. */
  @Before({
    "org.apache.spark.security.SocketAuthHelper#authToServer",
    "org.apache.spark.security.SocketAuthHelper#authClient"
  })
  public static void writeWithoutDelay(@Arg(0) Object connection) throws IOException {
    if (connection instanceof Socket socket) {
      socket.setTcpNoDelay(true);
    } else if (connection instanceof SocketChannel channel
        && channel.supportedOptions().contains(StandardSocketOptions.TCP_NODELAY)) {
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    }
  }

  private static synchronized ForkServer serverFor(ProcessBuilder daemon) throws IOException {
    List<Object> key = ForkServer.kindOf(daemon);
    ForkServer server = SERVERS.get(key);
    if (server == null) {
      if (SERVERS.size() == MOST_SERVERS) {
        closeAll();
      }
      server = new ForkServer(daemon);
      SERVERS.put(key, server);
    }
    return server;
  }

  /** The daemons that they have forked live on. */
  public static synchronized void closeAll() throws IOException {
    for (ForkServer each : SERVERS.values()) {
      each.close();
    }
    SERVERS.clear();
  }
}
