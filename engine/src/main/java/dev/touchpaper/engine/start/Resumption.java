package dev.touchpaper.engine.start;

import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.engine.support.Handover;
import java.io.File;
import java.util.Optional;

/** The second JVM's end of the restart. */
public final class Resumption {

  /** The agent's arguments when it is called for {@link #agentsHaveStarted}. */
  public static final String LAST_AGENT = "after-other-agents";

  private Resumption() {}

  /**
   * If this JVM was started by a {@link Restart}, gives it the first one's view of the world, and
   * returns true. The class path that it started with is libraries only, as an archive demands.
   */
  public static boolean resume() throws ReflectiveOperationException {
    if (!Handover.receive()) {
      return false;
    }
    new File(Handover.SCRATCH.value().orElseThrow(), Restart.OPTIONS_FILE).delete();
    String classPath = Handover.CLASS_PATH.value().orElseThrow();
    System.setProperty("java.class.path", classPath);
    Optional<String> jar = Handover.JAR.value();
    if (jar.isPresent()) {
      String command = System.getProperty("sun.java.command");
      int mainClassEnd = (command + " ").indexOf(' ');
      System.setProperty("sun.java.command", jar.get() + command.substring(mainClassEnd));
    }
    // The engine goes ahead of the project, which may have another version of it in the kit.
    JdkInternals.setClassPath(
        String.join(
            File.pathSeparator,
            Handover.OVERLAY.value().orElseThrow(),
            AgentEnvironment.engineJar().toString(),
            classPath));
    Notices.note(Handover.NOTES.value().orElseThrow());
    ExitHook.register();
    if (Handover.CLASS_LIST.value().isPresent() && usesArchive()) {
      Shortcut.FAST_START.ran();
    }
    if (!JdkInternals.jvmArguments().contains(lastAgentFlag())) {
      agentsHaveStarted();
    }
    return true;
  }

  /**
   * Has the JVM call the engine once more, after all other agents. They would miss any class that
   * was preloaded before they had started.
   */
  static String lastAgentFlag() {
    return "-javaagent:" + AgentEnvironment.engineJar() + "=" + LAST_AGENT;
  }

  public static void agentsHaveStarted() {
    String classList = Handover.CLASS_LIST.value().orElse("");
    if (!classList.isEmpty() && usesArchive() && Runtime.getRuntime().availableProcessors() > 1) {
      Preloader.start(new File(classList));
    }
  }

  private static boolean usesArchive() {
    return System.getProperty("java.vm.info", "").contains("sharing");
  }
}
