package dev.touchpaper.engine.start;

import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.support.ChildProcess;
import dev.touchpaper.engine.support.Folders;
import dev.touchpaper.engine.support.Handover;
import dev.touchpaper.engine.support.Notices;
import dev.touchpaper.engine.support.Origin;
import dev.touchpaper.engine.weave.EngineClasses;
import dev.touchpaper.engine.weave.Overlay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The first JVM's end of the restart: it hands its program over, waits, and notes what it learned.
 */
public final class Restart {
  /**
   * Names the jar of another agent that an archive is safe beside, because it redefines classes of
   * the JDK as it starts and has no transformer after that.
   */
  public static final String BRIEF_AGENT_PROPERTY = "dev.touchpaper.briefAgent";

  /** Tells projects apart where the class path has nothing but their libraries. */
  public static final String PROJECT_PROPERTY = "dev.touchpaper.project";

  private static final String ENTRY_POINT = "dev.touchpaper.engine.agent.Premain";

  /** Libraries that start an agent in a running JVM. Mockito and MockK use the first. */
  private static final List<String> SELF_ATTACHING_AGENTS =
      List.of("byte-buddy-agent", "jmockit", "blockhound", "powermock-module-javaagent");

  private final JavaCommand command;
  private final ClassPath classPath;
  private final ClassArchive archive;
  private final Workload workload;
  private final @Nullable String obstacleToSharing;
  private final ClassArchive.@Nullable Index archiveIndex;
  private final Path scratch;

  /** Runs this JVM's program in another one and ends with it, or returns if it cannot. */
  public static void attempt(Overlay overlay) {
    if (!Shortcut.enabled().contains(Shortcut.FAST_START) || overlay.jar() == null) {
      return;
    }
    try {
      // Halting, not exiting: this JVM has run nothing, and its shutdown hooks must not either.
      Runtime.getRuntime().halt(new Restart(JavaCommand.current(), overlay.jar()).run());
    } catch (JavaCommand.Unrepeatable e) {
      standAside(String.valueOf(e.getMessage()));
    } catch (IOException | ClassNotFoundException | RuntimeException e) {
      standAside(e.toString());
    }
  }

  private Restart(JavaCommand command, Path overlay) throws IOException, JavaCommand.Unrepeatable {
    List<String> otherAgents = new ArrayList<>();
    for (String agent : command.agents()) {
      if (!isThisAgent(agent)) {
        otherAgents.add(agent);
      }
    }
    if (!otherAgents.isEmpty() && command.agents().indexOf(otherAgents.get(0)) == 0) {
      throw new JavaCommand.Unrepeatable("another agent has started before it");
    }
    this.command = command;
    classPath = ClassPath.parse(System.getProperty("java.class.path"));
    Set<Path> jars = new LinkedHashSet<>(List.of(overlay, EngineClasses.jar()));
    jars.addAll(classPath.libraries());
    archive = new ClassArchive(List.copyOf(jars), command.flags());
    workload = new Workload(classPath);
    obstacleToSharing = obstacleToSharing(otherAgents);
    archiveIndex = obstacleToSharing == null ? archive.verifiedIndex() : null;
    scratch = Files.createTempDirectory("touchpaper");
  }

  /**
   * The JVM shows a transformer the class file of each archived class, and crashes on one that it
   * cannot find again.
   */
  private @Nullable String obstacleToSharing(List<String> otherAgents) {
    if (command.hasFlag("-Xshare:off|-XX:SharedArchiveFile=.*")) {
      return "the JVM has its own -Xshare or archive flag";
    }
    for (String agent : otherAgents) {
      if (!agent.equals("-javaagent:" + System.getProperty(BRIEF_AGENT_PROPERTY))) {
        return "an archive is not safe beside another agent";
      }
    }
    for (Path jar : classPath.libraries()) {
      String name = String.valueOf(jar.getFileName());
      for (String attaching : SELF_ATTACHING_AGENTS) {
        if (name.startsWith(attaching)) {
          return "an archive is not safe beside " + name;
        }
      }
    }
    return null;
  }

  /** Not by the jar's name: the test kit puts a copy of the engine ahead of the agent's. */
  private static boolean isThisAgent(String flag) throws IOException {
    Path jar = Path.of(flag.substring(flag.indexOf(':') + 1).split("=", 2)[0]);
    return ENTRY_POINT.equals(Origin.manifestOf(jar).getValue("Premain-Class"));
  }

  private int run() throws IOException {
    boolean builderHasScratch = false;
    try {
      Path longTasks = Files.createFile(scratch.resolve("long-tasks"));
      List<String> options =
          Residence.isResident()
              ? Residence.flagsFor(command, workload)
              : Tuning.flagsFor(command, workload.isLight());
      options.addAll(sharingFlags());
      options.add(Handover.PARENT.flag(ProcessHandle.current()));
      options.add(Handover.OVERLAY.flag(archive.jars().get(0)));
      options.add(Handover.NOTES.flag(String.join("\n", Notices.notes())));
      options.add(Handover.CLASS_PATH.flag(System.getProperty("java.class.path")));
      options.add(Handover.COMMAND.flag(System.getProperty("sun.java.command")));
      options.add(Handover.LONG_TASKS.flag(longTasks));
      options.addAll(
          List.of(
              "-cp",
              archiveIndex == null ? ClassPath.join(archive.jars()) : archiveIndex.classPath()));
      List<String> line =
          command.with(JavaCommand.argumentFile(scratch.resolve("options"), options));

      if (obstacleToSharing == null && archiveIndex == null && !Residence.isResident()) {
        ArchiveBuilder
            .reserve(); // Already, since PySpark's JVM outlives the command that starts it.
      }
      long start = System.nanoTime();
      int exitCode = ChildProcess.run(new ProcessBuilder(line));
      try {
        if (!Residence.isResident()) {
          workload.record(
              Duration.ofNanos(System.nanoTime() - start), Workload.longTasks(longTasks));
        }
        builderHasScratch =
            obstacleToSharing == null
                && ArchiveBuilder.startIfNeeded(archive, archiveIndex != null, scratch);
      } catch (IOException | RuntimeException ignored) {
        // The program has run, so nothing may be thrown that would make it run again.
      }
      return exitCode;
    } finally {
      if (!builderHasScratch) {
        Folders.delete(scratch);
      }
    }
  }

  private List<String> sharingFlags() throws IOException {
    if (obstacleToSharing != null) {
      standAside(obstacleToSharing);
      return List.of();
    }
    // The JVM would warn on standard output, which Surefire reads as its own protocol.
    List<String> flags =
        new ArrayList<>(
            List.of("-Xshare:auto", "-Xlog:cds*=off", ArchiveBuilder.recordingFlag(scratch)));
    if (archiveIndex != null && !shadowsLibrary(archiveIndex)) {
      flags.add("-XX:SharedArchiveFile=" + archive.file());
      // Another agent would miss the classes that were loaded before it started.
      flags.add(Handover.CLASS_LIST.flag(command.agents().size() > 1 ? "" : archive.classList()));
    }
    return flags;
  }

  /**
   * The JVM takes an archived class without a look at the class path, so the project's would lose.
   */
  private boolean shadowsLibrary(ClassArchive.Index index) throws IOException {
    List<Path> project = new ArrayList<>(classPath.project());
    project.remove(EngineClasses.jar());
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
