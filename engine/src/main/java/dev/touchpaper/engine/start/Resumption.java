package dev.touchpaper.engine.start;

import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.support.Handover;
import dev.touchpaper.engine.support.JdkInternals;
import dev.touchpaper.engine.support.Notices;
import dev.touchpaper.engine.weave.EngineClasses;
import java.io.File;
import java.util.Optional;

/** The second JVM's end of the restart. */
public final class Resumption {
  private Resumption() {}

  /**
   * If this JVM was started by a {@link Restart}, gives it the first one's view of the world, and
   * returns true. The class path that it started with is libraries only, as an archive demands.
   */
  public static boolean resume() throws ReflectiveOperationException {
    if (!Handover.receive()) {
      return false;
    }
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
            EngineClasses.jar().toString(),
            classPath));
    Notices.note(Handover.NOTES.value().orElseThrow());
    ExitHook.register();
    Optional<String> classList = Handover.CLASS_LIST.value();
    if (classList.isPresent() && System.getProperty("java.vm.info", "").contains("sharing")) {
      Shortcut.FAST_START.ran();
      if (!classList.get().isEmpty() && Runtime.getRuntime().availableProcessors() > 1) {
        Preloader.start(new File(classList.get()));
      }
    }
    return true;
  }
}
