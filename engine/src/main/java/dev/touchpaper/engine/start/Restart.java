package dev.touchpaper.engine.start;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.core.jvm.ProcessImage;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.engine.support.Handover;
import dev.touchpaper.engine.warm.WarmUp;
import dev.touchpaper.engine.weave.Overlay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The first JVM's end of the restart: it chooses the flags, and gives way to the second. */
public final class Restart {
  static final String OPTIONS_FILE = "options";

  private final JavaCommand command;
  private final ClassPath classPath;
  private final Agents agents;
  private final ClassArchive archive;
  private final Workload workload;
  private final @Nullable String obstacleToSharing;
  private final Path scratch;

  /**
   * Replaces this JVM with one that runs the same program, or returns if it cannot.
   *
   * @param agentFlags what gives the second JVM the agent, if this one was started without
   */
  public static void attempt(Overlay overlay, List<String> agentFlags) {
    if (!Settings.ofThisJvm().shortcuts().contains(Shortcut.FAST_START) || overlay.jar() == null) {
      return;
    }
    if (!ProcessImage.isReplaceable()) {
      standAside("it needs Java 17, or 21 or later, and a system other than Windows");
      return;
    }
    try {
      JavaCommand command = JavaCommand.current();
      Path scratch = createScratch();
      try {
        new Restart(command, overlay.jar(), scratch).run(agentFlags);
      } finally {
        Folders.delete(scratch);
      }
      standAside("the JVM could not be replaced");
    } catch (JavaCommand.Unrepeatable e) {
      standAside(String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException e) {
      standAside(e.toString());
    }
  }

  /** Not by a random name, which would start the JDK's cryptography in a JVM that may yet stay. */
  private static Path createScratch() throws IOException {
    String name = "touchpaper" + ProcessHandle.current().pid() + "." + System.nanoTime();
    return Files.createDirectory(
        Path.of(System.getProperty("java.io.tmpdir"), name).toAbsolutePath(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  private Restart(JavaCommand command, Path overlay, Path scratch)
      throws IOException, JavaCommand.Unrepeatable {
    this.command = command;
    this.scratch = scratch;
    classPath = ClassPath.parse(System.getProperty("java.class.path"));
    Set<Path> jars = new LinkedHashSet<>(List.of(overlay, AgentEnvironment.engineJar()));
    jars.addAll(classPath.libraries());
    agents = Agents.of(command, classPath);
    archive = new ClassArchive(List.copyOf(jars), command.flags(), agents.exist());
    workload = Workload.of(classPath);
    obstacleToSharing = obstacleToSharing();
  }

  /**
   * A build with JaCoCo or Mockito often has {@code -Xshare:off}, only to be rid of a warning. In
   * any other build the flag is taken at its word.
   */
  private @Nullable String obstacleToSharing() {
    if (command.hasFlag("-XX:SharedArchiveFile=.*")
        || (command.hasFlag("-Xshare:off") && !agents.coverOrMock())) {
      return "the JVM has its own -Xshare or archive flag";
    }
    return agents
        .untried()
        .map(jar -> "an archive has not been tried beside " + jar.getFileName())
        .orElse(null);
  }

  private void run(List<String> agentFlags) throws IOException, JavaCommand.Unrepeatable {
    if (WarmUp.isAsked()) {
      if (obstacleToSharing != null) {
        throw new JavaCommand.Unrepeatable(obstacleToSharing);
      }
      if (!WarmUp.claim(archive.file())) {
        throw new JavaCommand.Unrepeatable("another JVM makes its archive");
      }
    }
    List<String> options =
        WarmJvmTuning.isWarm()
            ? WarmJvmTuning.flagsFor(command, workload)
            : Tuning.flagsFor(command, workload.isLight());
    options.addAll(agentFlags);
    options.addAll(classPathFlags());
    options.addAll(handoverFlags());
    ProcessImage.replace(command.with(options, scratch.resolve(OPTIONS_FILE)), Map.of());
  }

  private List<String> handoverFlags() throws IOException {
    List<String> flags = new ArrayList<>();
    flags.add(Handover.PROCESS_ID.flag(ProcessHandle.current().pid()));
    flags.add(Handover.OVERLAY.flag(archive.jars().get(0)));
    flags.add(Handover.NOTES.flag(String.join("\n", Notices.notes())));
    flags.add(Handover.CLASS_PATH.flag(System.getProperty("java.class.path")));
    flags.add(Handover.FLAG_COUNT.flag(command.flags().size()));
    command.jar().ifPresent(jar -> flags.add(Handover.JAR.flag(jar)));
    flags.add(Handover.SCRATCH.flag(scratch));
    flags.add(Handover.LARGE_TASKS.flag(Files.createFile(scratch.resolve("large-tasks"))));
    flags.add(workload.handoverFlag());
    return flags;
  }

  /** The libraries, with their archive if it can be used. */
  private List<String> classPathFlags() throws IOException {
    if (obstacleToSharing != null) {
      standAside(obstacleToSharing);
      return List.of("-cp", JavaLauncher.classPath(archive.jars()));
    }
    // The JVM would warn on standard output, which Surefire reads as its own protocol.
    List<String> flags =
        new ArrayList<>(
            List.of("-Xshare:auto", "-Xlog:cds*=off", ArchiveBuilder.prepare(archive, scratch)));
    if (command.hasFlag("-Xshare:off")) {
      flags.add("-XX:-PrintWarnings"); // The one that the build meant to silence is among them.
    }
    ClassArchive.Index index = archive.verifiedIndex();
    if (index == null) {
      if (!WarmJvmTuning.isWarm()) {
        // Already, since PySpark's JVM outlives the command that starts it. The lock is the
        // process's, so the second JVM has it too.
        ArchiveBuilder.reserve();
      }
      flags.addAll(List.of("-cp", JavaLauncher.classPath(archive.jars())));
      return List.copyOf(flags);
    }
    flags.addAll(List.of("-cp", index.classPath(), Handover.ARCHIVE.flag(archive.file())));
    if (!shadowsLibrary(index)) {
      flags.add("-XX:SharedArchiveFile=" + archive.file());
      flags.add(Handover.CLASS_LIST.flag(mayPreload() ? archive.classList() : ""));
      if (!agents.others().isEmpty()) {
        flags.add(Resumption.lastAgentFlag());
      }
    }
    return List.copyOf(flags);
  }

  /** Classes that the run has no use for would count against a limit on the room for classes. */
  private boolean mayPreload() {
    return !agents.recordUsage()
        && !command.hasFlag("-XX:(MaxMetaspaceSize|CompressedClassSpaceSize)=.*");
  }

  /**
   * The JVM takes an archived class without a look at the class path, so the project's would lose.
   */
  private boolean shadowsLibrary(ClassArchive.Index index) throws IOException {
    List<Path> project = new ArrayList<>(classPath.project());
    project.remove(AgentEnvironment.engineJar());
    for (String name : ClassPath.classesIn(project)) {
      // The kit brings a second copy of the engine.
      if (!name.startsWith("dev/touchpaper/")
          && index.mayHave(name)
          && Collections.list(ClassLoader.getSystemResources(name)).size() > 1) {
        standAside("both the project and a library have " + name);
        return true;
      }
    }
    return false;
  }

  private static void standAside(String reason) {
    Notices.note(Shortcut.FAST_START.id() + " stood aside: " + reason);
  }
}
