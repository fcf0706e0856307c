package dev.touchpaper.daemon;

import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.launch.LaunchProperty;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.daemon.fork.ScalaTestPatch;
import dev.touchpaper.daemon.usage.JdkHooks;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** The agent that records what tests use, for {@code --changed}. */
public final class RecorderAgent {
  /** The programs that builds run tests with. A JVM that a test starts inherits the flags. */
  private static final String BUILDS_FORK =
      "(?s).*(surefirebooter|ForkedBooter|GradleWorkerMain).*";

  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private RecorderAgent() {}

  /** They go after the engine's flag. */
  public static List<String> flags() {
    Path jar = CodeSources.of(RecorderAgent.class).orElseThrow();
    return List.of("-javaagent:" + jar, LaunchProperty.BRIEF_AGENT.flag(jar));
  }

  /** For the JVMs that a build forks, which then skip tests by themselves. */
  public static List<String> flagsToSelect(Path topFolder) {
    List<String> flags = new ArrayList<>(flags());
    flags.add(LaunchProperty.SELECTING.flag(topFolder));
    return flags;
  }

  /** Gives a build the engine and, if the settings ask for it, this agent. Returns the command. */
  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  public static ProcessBuilder addWithEngineTo(
      ProcessBuilder build, Settings settings, Path topFolder) {
    if (settings.isOn(Option.CHANGED)) {
      flagsToSelect(topFolder).forEach(flag -> AgentEnvironment.addFlag(build, flag));
    }
    return AgentEnvironment.addTo(build, settings);
  }

  public static void premain(String arguments, Instrumentation instrumentation)
      throws ReflectiveOperationException, UnmodifiableClassException, IOException {
    if (STARTED.getAndSet(true)) {
      return;
    }
    JdkHooks.install(instrumentation);
    String program = System.getProperty("sun.java.command", "");
    if (LaunchProperty.SELECTING.value().isPresent() && program.startsWith(ScalaTestPatch.RUNNER)) {
      ScalaTestPatch.install(instrumentation);
    } else if (LaunchProperty.SELECTING.value().isPresent() && program.matches(BUILDS_FORK)) {
      addServicesToJunit();
    }
  }

  private static void addServicesToJunit() throws IOException, ReflectiveOperationException {
    // Not in the jar's own META-INF, where a JUnit in another loader would find what cannot link.
    if (ClassLoader.getSystemResource("org/junit/platform/launcher/LauncherSession.class") != null
        && System.getProperty("jdk.module.path") == null) {
      URI jar = CodeSources.of(RecorderAgent.class).orElseThrow().toUri();
      JdkInternals.appendToClassPath(
          URI.create("jar:" + jar + "!/dev/touchpaper/daemon/fork/").toURL());
    } else {
      Notices.print("no test is skipped: that needs JUnit Platform 1.8 on the JVM's class path");
    }
  }
}
