package dev.touchpaper.python.selection;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.files.Stamps;
import dev.touchpaper.runner.Watch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Runs pytest after each change. The next run's process starts as soon as the last has ended, and
 * waits with its libraries imported until the file {@code go} appears in its folder.
 *
 * <p>The arguments are the project's folder and pytest's command.
 */
public final class PytestWatch {
  private static final Pattern NOT_EDITED =
      Pattern.compile(
          "\\..*|__pycache__|node_modules|spark-warehouse|metastore_db|artifacts|htmlcov");

  private PytestWatch() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<Path> project = List.of(Path.of(arguments[0]));
    Watch.Sources sources = () -> Stamps.under(project, "", PytestWatch::isEdited);
    Path folder = Files.createTempDirectory("touchpaper-watch");
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> {
              ProcessHandle.current().children().forEach(ProcessHandle::destroy);
              Folders.delete(folder);
            }));
    ProcessBuilder pytest =
        new ProcessBuilder(List.of(arguments).subList(1, arguments.length)).inheritIO();
    pytest.environment().put("TOUCHPAPER_STANDBY", folder.toString());
    Path used = Files.createFile(folder.resolve("used"));
    for (Process next = pytest.start(); ; ) {
      Map<String, String> atStart = sources.stamps();
      Path go = Files.createFile(folder.resolve("go"));
      next.waitFor();
      Files.delete(go);
      next = pytest.start();
      List<Path> data = Files.readAllLines(used).stream().map(Path::of).toList();
      Watch.awaitChange(sources, atStart, data, System.out::println);
    }
  }

  private static boolean isEdited(Path folder) {
    return !NOT_EDITED.matcher(String.valueOf(folder.getFileName())).matches()
        && !Files.exists(folder.resolve("pyvenv.cfg"))
        && !Files.exists(folder.resolve("conda-meta"));
  }
}
