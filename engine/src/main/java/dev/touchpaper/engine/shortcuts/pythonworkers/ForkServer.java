package dev.touchpaper.engine.shortcuts.pythonworkers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.support.SelfCheck;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A Python process that has imported PySpark, and forks a daemon on request. */
final class ForkServer implements Closeable {
  /** The folder in the engine's jar that Python runs. */
  private static final String PROGRAM = "touchpaper_fork_server";

  private static final String DESCRIBE = "--describe";

  /** Spark gives each context or session its own, and no library reads them as it is imported. */
  private static final Set<String> OWN_VARIABLES =
      Set.of(
          "PYTHON_WORKER_FACTORY_SECRET",
          "PYTHON_WORKER_FACTORY_SOCK_DIR",
          "PYSPARK_SPARK_SESSION_UUID",
          "SPARK_LOCAL_DIRS");

  private static final Pattern REPLY = Pattern.compile("forked (\\d+) (.+)");

  private final Process python;
  private final BufferedReader replies;

  /** Starts one for daemons like this. It ends when this JVM does. */
  ForkServer(ProcessBuilder daemon) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(daemon.command().get(0), program())
            .directory(daemon.directory())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    // An inherited value stays in its bytes, which may not survive a trip through a String.
    sharedVariables(daemon).entrySet().stream()
        .filter(variable -> !variable.getValue().equals(System.getenv(variable.getKey())))
        .forEach(variable -> command.environment().put(variable.getKey(), variable.getValue()));
    python = command.start();
    replies = python.inputReader(UTF_8);
  }

  private static String program() {
    return AgentEnvironment.engineJar().resolve(PROGRAM).toString();
  }

  /** Equal for the daemons that one server can fork. */
  static List<Object> kindOf(ProcessBuilder daemon) {
    return Arrays.asList(daemon.command().get(0), daemon.directory(), sharedVariables(daemon));
  }

  private static Map<String, String> sharedVariables(ProcessBuilder daemon) {
    Map<String, String> shared = new HashMap<>(daemon.environment());
    shared.keySet().removeAll(OWN_VARIABLES);
    return shared;
  }

  Process fork(ProcessBuilder daemon) throws IOException {
    return fork(daemon.command().subList(2, daemon.command().size()), daemon);
  }

  /** For the self-check: a forked process and one started Spark's way each describe themselves. */
  void compareWithNewProcess(ProcessBuilder daemon) throws IOException {
    List<String> command = daemon.command();
    Set<String> sparks;
    try { // The same builder, whose variables may not survive a copy.
      sparks = linesOf(daemon.command(command.get(0), program(), DESCRIBE).start());
    } finally {
      daemon.command(command);
    }
    Set<String> forked = linesOf(fork(List.of(DESCRIBE), daemon));
    Set<String> common = new HashSet<>(sparks);
    common.retainAll(forked);
    if (common.isEmpty()) {
      throw SelfCheck.differs(Shortcut.PYTHON_WORKERS, "a daemon did not describe itself");
    }
    sparks.removeAll(common);
    forked.removeAll(common);
    SelfCheck.compare(Shortcut.PYTHON_WORKERS, "what sets a daemon apart", sparks, forked);
  }

  private static Set<String> linesOf(Process process) throws IOException {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      return output.lines().collect(Collectors.toCollection(TreeSet::new));
    } finally {
      process.destroy();
    }
  }

  /** A request is its length, and then the arguments, an empty word and the daemon's variables. */
  private synchronized Process fork(List<String> arguments, ProcessBuilder daemon)
      throws IOException {
    List<String> words = new ArrayList<>(arguments);
    words.add("");
    OWN_VARIABLES.stream()
        .filter(daemon.environment()::containsKey)
        .forEach(name -> words.add(name + "=" + daemon.environment().get(name)));
    byte[] request = String.join("\0", words).getBytes(UTF_8);
    DataOutputStream requests = new DataOutputStream(python.getOutputStream());
    requests.writeInt(request.length);
    requests.write(request);
    requests.flush();
    Matcher reply = REPLY.matcher(String.valueOf(replies.readLine()));
    if (!reply.matches()) {
      close();
      throw new IOException("the server forked no daemon");
    }
    return new ForkedProcess(Long.parseLong(reply.group(1)), Path.of(reply.group(2)));
  }

  @Override
  public void close() throws IOException {
    python.getOutputStream().close();
  }
}
