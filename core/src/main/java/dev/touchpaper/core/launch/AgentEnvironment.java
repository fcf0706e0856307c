package dev.touchpaper.core.launch;

import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/** Carries the engine, and the user's options, into every JVM under a command. */
public final class AgentEnvironment {
  /** Every JVM reads this, so it reaches those whose flags a build hard-codes. */
  public static final String JVM_OPTIONS = "JAVA_TOOL_OPTIONS";

  private AgentEnvironment() {}

  /** Returns the same command. */
  public static ProcessBuilder addTo(ProcessBuilder command, Settings settings) {
    command.environment().putAll(settings.environment());
    addFlag(command, agentFlag());
    return command;
  }

  /** The jar that has the agent, and this module too. */
  public static Path engineJar() {
    return CodeSources.of(AgentEnvironment.class).orElseThrow();
  }

  public static String agentFlag() {
    return "-javaagent:" + engineJar();
  }

  /**
   * The agent, and the options that it needs as it starts. A test framework sets its system
   * properties later than that. The kit's own options are left out, as they may hold a password.
   */
  public static List<String> flags(Settings settings) {
    List<String> flags = new ArrayList<>(List.of(agentFlag()));
    Map<String, String> values = settings.environment();
    for (Option option : EnumSet.complementOf(EnumSet.of(Option.CLUSTER, Option.SCRATCH))) {
      String value = values.get(option.environmentVariable());
      if (value != null) {
        flags.add("-D" + option.property() + "=" + value);
      }
    }
    return flags;
  }

  /**
   * Adds it first, so that no other agent has started by the time that this one restarts the JVM.
   */
  public static void addFlag(ProcessBuilder command, String flag) {
    command.environment().merge(JVM_OPTIONS, quoted(flag), (others, ours) -> ours + " " + others);
  }

  /** As one word, for the JVM's variable or for a build's {@code argLine}. */
  public static String quoted(String flag) {
    String quote = flag.contains("\"") ? "'" : "\"";
    return flag.matches("[^\\s'\"]+") ? flag : quote + flag + quote;
  }
}
