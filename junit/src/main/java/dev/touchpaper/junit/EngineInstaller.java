package dev.touchpaper.junit;

import dev.touchpaper.engine.Engine;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * Installs the engine before test discovery loads Spark's classes. Public only for {@link
 * java.util.ServiceLoader}. It starts no Spark, since Surefire also runs it in Maven's own JVM.
 */
public final class EngineInstaller implements LauncherSessionListener {
  @Override
  public void launcherSessionOpened(LauncherSession session) {
    Engine.install();
  }
}
