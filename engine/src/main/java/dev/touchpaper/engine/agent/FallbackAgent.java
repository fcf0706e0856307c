package dev.touchpaper.engine.agent;

import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.jvm.ProcessImage;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.engine.start.Agents;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The engine, for those JVMs under a command that the command gives none. An archive is tied to the
 * engine's jar and options too, so where a plugin brings its own, that one must make it.
 */
public final class FallbackAgent {
  static final String ARGUMENTS = "unless-there-is-another";

  private FallbackAgent() {}

  public static void addTo(ProcessBuilder command) {
    AgentEnvironment.addFlag(command, AgentEnvironment.agentFlag() + "=" + ARGUMENTS);
  }

  /** If the JVM has another engine, starts it again without this one, whose classes would win. */
  static void giveWay() {
    try {
      String variable = System.getenv().getOrDefault(AgentEnvironment.JVM_OPTIONS, "");
      String rest = variable;
      boolean hasAnother = false;
      for (String flag : JdkInternals.jvmArguments()) {
        if (flag.endsWith("=" + ARGUMENTS)) {
          rest = rest.replace(AgentEnvironment.quoted(flag), "");
        } else {
          hasAnother |= Agents.isEngine(flag);
        }
      }
      if (hasAnother && !rest.equals(variable) && ProcessImage.isReplaceable()) {
        List<String> line = new ArrayList<>(List.of(JavaLauncher.executable()));
        line.addAll(ProcessImage.arguments());
        ProcessImage.replace(line, Map.of(AgentEnvironment.JVM_OPTIONS, rest));
      }
    } catch (IOException e) {
      Notices.print("could not give way to the command's own engine: " + e);
    }
  }
}
