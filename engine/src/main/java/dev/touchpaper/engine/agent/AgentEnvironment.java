package dev.touchpaper.engine.agent;

import dev.touchpaper.engine.Option;
import dev.touchpaper.engine.cache.CacheFolder;
import dev.touchpaper.engine.weave.EngineClasses;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Carries the engine, and this JVM's options, into every JVM under a command. */
public final class AgentEnvironment {
  /** Every JVM reads this, so it reaches those whose flags a build hard-codes. */
  static final String JVM_OPTIONS = "JAVA_TOOL_OPTIONS";

  private AgentEnvironment() {}

  /** Returns the same command. */
  public static ProcessBuilder addTo(ProcessBuilder command) {
    command.environment().putAll(options());
    addFlag(command, agentFlag());
    return command;
  }

  public static String agentFlag() {
    return "-javaagent:" + EngineClasses.jar();
  }

  /**
   * The agent, and the options that it needs as it starts. A test framework sets its system
   * properties later than that. The kit's own options are left out, as they may hold a password.
   */
  static List<String> flags() {
    List<String> flags = new ArrayList<>(List.of(agentFlag()));
    Map<String, String> values = options();
    for (Option option : EnumSet.complementOf(EnumSet.of(Option.CLUSTER, Option.SCRATCH))) {
      String value = values.get(option.environmentVariable());
      if (value != null) {
        flags.add("-D" + option.property() + "=" + value);
      }
    }
    return flags;
  }

  /** This JVM's options, as environment variables. */
  public static Map<String, String> options() {
    Map<String, String> environment = new TreeMap<>();
    for (Option option : Option.values()) {
      option.value().ifPresent(value -> environment.put(option.environmentVariable(), value));
    }
    // Absolute, since the JVMs may start in other directories.
    environment.put(Option.CACHE.environmentVariable(), CacheFolder.get().path().toString());
    environment.computeIfPresent(
        Option.REPORT.environmentVariable(),
        (name, folder) -> Path.of(folder).toAbsolutePath().normalize().toString());
    return environment;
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
