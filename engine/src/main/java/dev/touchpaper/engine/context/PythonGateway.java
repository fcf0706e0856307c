package dev.touchpaper.engine.context;

import dev.touchpaper.core.launch.LaunchProperty;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.reset.LogReset;
import java.io.IOException;
import java.lang.reflect.Member;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.SparkConf;
import org.apache.spark.api.python.Py4JServer;
import org.apache.spark.internal.Logging$;

/**
 * Lets one JVM, started by {@code spark-submit}, serve one Python process after another. Spark's
 * own gateway ends the JVM with its first.
 */
public final class PythonGateway implements AutoCloseable {
  private static volatile Map<String, String> runVariables = Map.of();

  private final Py4JServer server = new Py4JServer(new SparkConf());

  private PythonGateway() {}

  /**
   * Listens on loopback, with a new secret, as Spark's gateway does.
   *
   * @param variables for Python workers, which would have inherited them from a new JVM
   * @param watcher is told each method that Python calls, and each field that it sets
   */
  public static PythonGateway open(Map<String, String> variables, Consumer<Member> watcher)
      throws ReflectiveOperationException {
    runVariables = variables;
    PythonGateway gateway = new PythonGateway();
    WatchedReflection.install(gateway.server.server(), watcher);
    gateway.server.start();
    return gateway;
  }

  public int port() {
    return server.getListeningPort();
  }

  public String secret() {
    return server.secret();
  }

  @Override
  public void close() {
    server.shutdown();
  }

  /** Gives Log4j the settings that it has in a new JVM of PySpark's, which counts as a shell. */
  public void resetLogs() {
    Logging$.MODULE$.uninitialize();
    LogReset.run();
    server.initializeLogIfNecessary(/* isInterpreter= */ true, /* silent= */ true);
  }

  @Always
  @Instead("org.apache.spark.api.python.PythonGatewayServer$#main")
  public static boolean host() throws IOException, ReflectiveOperationException {
    String file = LaunchProperty.GATEWAY_HOST.take().orElse(null);
    if (file == null) {
      return false;
    }
    List<String> lines = Files.readAllLines(Path.of(file));
    URL[] jar = {Path.of(lines.get(0)).toUri().toURL()};
    new URLClassLoader(jar, PythonGateway.class.getClassLoader())
        .loadClass(lines.get(1))
        .getMethod("main", String[].class)
        .invoke(null, (Object) lines.subList(2, lines.size()).toArray(new String[0]));
    return true;
  }

  @Always
  @Redirect(
      value = "org.apache.spark.api.python.PythonWorkerFactory#*",
      call = "java.lang.ProcessBuilder#environment")
  public static Map<String, String> environment(ProcessBuilder worker) {
    worker.environment().putAll(runVariables);
    return worker.environment();
  }
}
