package dev.touchpaper.engine.start;

import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.support.ChildProcess;
import dev.touchpaper.engine.support.JdkInternals;
import dev.touchpaper.engine.support.Notices;
import dev.touchpaper.engine.weave.EngineClasses;
import dev.touchpaper.engine.weave.Overlay;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Both ends of the restart: the JVM that hands its program over, and the one that takes it. */
public final class Restart {
  /** System properties from the first JVM to the second, which removes them. */
  private static final String HANDOVER = "dev.touchpaper.restart.";

  private static final List<String> RESTORED = List.of("java.class.path", "sun.java.command");
  private static final int KILLED = 137;

  private Restart() {}

  /** Runs this JVM's program in another one and ends with it, or returns if it cannot. */
  public static void attempt(Overlay overlay) {
    if (!Shortcut.enabled().contains(Shortcut.FAST_START) || overlay.jar() == null) {
      return;
    }
    try {
      JavaCommand command = JavaCommand.current();
      requireFirstAgent(command);
      // Halting, not exiting: this JVM has run nothing, and its shutdown hooks must not either.
      Runtime.getRuntime().halt(run(command, overlay.jar()));
    } catch (JavaCommand.Unrepeatable e) {
      standAside(String.valueOf(e.getMessage()));
    } catch (IOException | ClassNotFoundException | RuntimeException e) {
      standAside(e.toString());
    }
  }

  private static void requireFirstAgent(JavaCommand command) throws JavaCommand.Unrepeatable {
    for (String flag : command.flags()) {
      if (flag.startsWith("-javaagent:")) {
        if (flag.contains(String.valueOf(EngineClasses.jar().getFileName()))) {
          return;
        }
        throw new JavaCommand.Unrepeatable("another agent has started before it");
      }
    }
  }

  /** They would miss the classes that were loaded before they started. */
  private static boolean hasOtherAgents(JavaCommand command) {
    return command.hasFlag(
        "-javaagent:(?!.*"
            + Pattern.quote(String.valueOf(EngineClasses.jar().getFileName()))
            + "|.*async-prof).*");
  }

  private static int run(JavaCommand command, Path overlay) throws IOException {
    ClassPath classPath = ClassPath.parse(System.getProperty("java.class.path"));
    Set<Path> jars = new LinkedHashSet<>(List.of(overlay, EngineClasses.jar()));
    jars.addAll(classPath.libraries());
    List<String> options = Tuning.flagsFor(command);
    List<String> flags = new ArrayList<>(options);
    flags.addAll(command.flags());
    ClassArchive archive = new ClassArchive(List.copyOf(jars), flags);
    boolean sharing = !command.hasFlag("-Xshare:off|-XX:SharedArchiveFile=.*");
    int[] index = sharing ? archive.verifiedIndex() : null;
    if (index != null && !shadowsLibrary(classPath.project(), index)) {
      options.add("-XX:SharedArchiveFile=" + archive.file());
      options.add(
          handover("classes", hasOtherAgents(command) ? "" : archive.classList().toString()));
    }
    Path scratch = Files.createTempDirectory("touchpaper");
    if (sharing) {
      // The JVM would warn on standard output, which Surefire reads as its own protocol.
      options.addAll(
          List.of("-Xshare:auto", "-Xlog:cds*=off", ArchiveBuilder.recordingFlag(scratch)));
    } else {
      standAside("the JVM has its own -Xshare or archive flag");
    }
    options.add(handover("parent", String.valueOf(ProcessHandle.current().pid())));
    options.add(handover("overlay", overlay.toString()));
    options.add(handover("notes", String.join("\n", Notices.notes())));
    for (String property : RESTORED) {
      options.add(handover(property, System.getProperty(property)));
    }
    options.addAll(List.of("-cp", ClassPath.join(archive.jars())));

    List<String> line = new ArrayList<>(List.of(JavaCommand.executable()));
    line.addAll(command.options());
    line.add(JavaCommand.argumentFile(scratch.resolve("options"), options));
    line.add(command.mainClass());
    line.addAll(command.arguments());
    boolean handedOn = false;
    try {
      int exitCode = ChildProcess.run(new ProcessBuilder(line));
      handedOn = sharing && startBuilder(archive, index != null, scratch);
      return exitCode;
    } finally {
      if (!handedOn) {
        delete(scratch);
      }
    }
  }

  /** The program has run by now, so nothing may be thrown that would make it run again. */
  private static boolean startBuilder(ClassArchive archive, boolean exists, Path scratch) {
    try {
      return ArchiveBuilder.startIfNeeded(archive, exists, scratch);
    } catch (IOException | RuntimeException e) {
      return false;
    }
  }

  /**
   * The JVM takes an archived class without a look at the class path, so the project's would lose.
   */
  private static boolean shadowsLibrary(List<Path> project, int[] index) throws IOException {
    List<Path> others = new ArrayList<>(project);
    others.remove(EngineClasses.jar());
    for (String name : ClassPath.classesIn(others)) {
      if (Arrays.binarySearch(index, name.hashCode()) >= 0
          && Collections.list(ClassLoader.getSystemResources(name)).size() > 1) {
        standAside("both the project and a library have " + name);
        return true;
      }
    }
    return false;
  }

  /**
   * If this JVM was started by {@link #attempt}, gives it the first one's view of the world. Its
   * own class path is libraries only, as an archive demands.
   */
  public static boolean resume() throws ReflectiveOperationException {
    String parentId = System.clearProperty(HANDOVER + "parent");
    ProcessHandle parent = parentId == null ? null : ProcessHandle.current().parent().orElse(null);
    // A test may start a JVM with its own JVM's flags, and so with the handover.
    if (parent == null || !String.valueOf(parent.pid()).equals(parentId)) {
      return false;
    }
    for (String property : RESTORED) {
      System.setProperty(property, System.clearProperty(HANDOVER + property));
    }
    JdkInternals.setClassPath(
        String.join(
            File.pathSeparator,
            System.clearProperty(HANDOVER + "overlay"),
            System.getProperty("java.class.path"),
            EngineClasses.jar().toString()));
    Notices.note(System.clearProperty(HANDOVER + "notes"));
    String classList = System.clearProperty(HANDOVER + "classes");
    if (classList != null && System.getProperty("java.vm.info", "").contains("sharing")) {
      Shortcut.FAST_START.ran();
      if (!classList.isEmpty() && System.getenv("LAB_NOPRE") == null) {
        Preloader.start(Path.of(classList));
      }
    }
    // Whoever kills the first JVM outright means to kill this one.
    parent.onExit().thenRun(() -> Runtime.getRuntime().halt(KILLED)).isDone();
    return true;
  }

  private static String handover(String name, String value) {
    return "-D" + HANDOVER + name + "=" + value;
  }

  private static void standAside(String reason) {
    Notices.note(Shortcut.FAST_START.id() + " stood aside: " + reason);
  }

  static void delete(Path scratch) {
    for (File file : Objects.requireNonNullElse(scratch.toFile().listFiles(), new File[0])) {
      file.delete();
    }
    scratch.toFile().delete();
  }
}
