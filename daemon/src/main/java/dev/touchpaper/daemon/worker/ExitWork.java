package dev.touchpaper.daemon.worker;

import dev.touchpaper.core.jvm.JdkInternals;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a JVM does as it exits, and so a worker that stays must do at the end of each run. */
final class ExitWork {
  private static final Pattern JACOCO = Pattern.compile("-javaagent:[^=]*jacoco[^=/\\\\]*(=.*)?");
  private static final Pattern COVERAGE_FILE = Pattern.compile("[=,]destfile=([^,]*)");

  private ExitWork() {}

  /** Does it, or returns why only an exit will. */
  static Optional<String> run() throws IOException {
    try {
      deleteMarkedFiles();
      for (String flag : JdkInternals.jvmArguments()) {
        if (JACOCO.matcher(flag).matches()) {
          if (flag.contains("append=false")) {
            return Optional.of("JaCoCo has append=false, and would empty its file on a later exit");
          }
          writeCoverage(flag);
        }
      }
      return Optional.empty();
    } catch (ReflectiveOperationException e) {
      return Optional.of("it could not finish a run without exiting: " + e);
    }
  }

  private static void deleteMarkedFiles() throws ReflectiveOperationException {
    List<String> files = new ArrayList<>(JdkInternals.takeFilesToDeleteOnExit());
    Collections.reverse(files); // As the JDK does, so that a folder comes after its files.
    files.forEach(file -> new File(file).delete());
  }

  private static void writeCoverage(String flag) throws IOException, ReflectiveOperationException {
    // JaCoCo makes the folder only as it starts, and a build may have cleaned it away since.
    Matcher file = COVERAGE_FILE.matcher(flag);
    if (file.find()) {
      Files.createDirectories(Path.of(file.group(1)).toAbsolutePath().resolveSibling(""));
    }
    Object agent = Class.forName("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
    Class.forName("org.jacoco.agent.rt.IAgent")
        .getMethod("dump", boolean.class)
        .invoke(agent, /* reset */ true);
  }
}
