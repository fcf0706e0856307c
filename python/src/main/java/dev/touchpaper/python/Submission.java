package dev.touchpaper.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.core.launch.LaunchProperty;
import dev.touchpaper.daemon.pool.WorkerSpec;
import dev.touchpaper.daemon.protocol.Message;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** PySpark's call of spark-submit, split into what makes the JVM and what belongs to one run. */
final class Submission {
  private static final String CONNECTION_FILE = "_PYSPARK_DRIVER_CONN_INFO_PATH";
  private static final String XDIST_WORKER = "PYTEST_XDIST_WORKER";

  /** These have a new value each time. */
  private static final List<String> RUN_VARIABLES =
      List.of("PYTEST_CURRENT_TEST", "PYTEST_XDIST_TESTRUNUID", "TOUCHPAPER_ACCESS_LOG");

  /** spark-submit only copies these into system properties. Many name a temporary folder. */
  private static final Pattern RUN_SETTING =
      Pattern.compile("(spark\\.sql\\.[^=]+|spark\\.app\\.name)=(.*)", Pattern.DOTALL);

  private final String project;
  private final List<String> command = new ArrayList<>();
  private final Map<String, String> properties = new HashMap<>();
  private final Map<String, String> environment = WorkerSpec.inheritedEnvironment();
  private final Map<String, String> variables = new HashMap<>();

  Submission(String project, List<String> typed) {
    this.project = project;
    for (String word : typed) {
      Matcher setting = RUN_SETTING.matcher(word);
      // --name beats a setting, which it could not if the setting came later.
      if (setting.matches()
          && command.get(command.size() - 1).equals("--conf")
          && !typed.contains("--name")) {
        command.remove(command.size() - 1);
        properties.put(setting.group(1), setting.group(2));
      } else {
        command.add(word);
      }
    }
    properties.put("spark.app.submitTime", String.valueOf(System.currentTimeMillis()));
    environment.remove(CONNECTION_FILE);
    for (String name : RUN_VARIABLES) {
      Optional.ofNullable(environment.remove(name)).ifPresent(value -> variables.put(name, value));
    }
  }

  /** Whether the same words could mean other jars next time. */
  boolean mayFetchOtherJars() {
    return command.stream()
        .anyMatch(word -> word.matches("(?s).*:[^:/]*(-SNAPSHOT|latest\\.\\w+|\\+)(,.*)?"));
  }

  WorkerSpec worker() {
    List<String> flags = new ArrayList<>(WorkerSpec.WARM_FLAGS);
    String xdist = environment.get(XDIST_WORKER);
    if (xdist == null) {
      flags.add(LaunchProperty.PRIVATE_FOLDER.flag(""));
    }
    return new WorkerSpec(
        "pytest in " + project + (xdist == null ? "" : ", " + xdist),
        Path.of(System.getProperty("java.home")),
        command,
        flags,
        filesNamed(),
        Path.of("").toAbsolutePath(),
        environment,
        "",
        /* warm= */ true);
  }

  /** Such as a file of properties, or an archive that spark-submit unpacks. */
  private List<Path> filesNamed() {
    return command.stream()
        .flatMap(word -> Stream.of(word.split("[=,:#]")))
        .map(File::new)
        .filter(File::isFile)
        .map(File::toPath)
        .toList();
  }

  Message.OpenGateway request() {
    return new Message.OpenGateway(properties, variables);
  }

  /** In the form that PySpark waits for, and all at once. */
  void answer(Message.Gateway gateway) throws IOException {
    byte[] secret = gateway.secret().getBytes(UTF_8);
    ByteBuffer answer = ByteBuffer.allocate(2 * Integer.BYTES + secret.length);
    answer.putInt(gateway.port()).putInt(secret.length).put(secret);
    Path file = Path.of(System.getenv(CONNECTION_FILE));
    Files.move(Files.write(file.resolveSibling("draft"), answer.array()), file);
  }
}
