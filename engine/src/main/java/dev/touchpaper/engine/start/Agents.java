package dev.touchpaper.engine.start;

import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.launch.LaunchProperty;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The other Java agents that a JVM has, or that its libraries may attach.
 *
 * @param others the {@code -javaagent} flags, without the engine's
 * @param attaches whether a library may start an agent while the JVM runs
 */
public record Agents(List<String> others, boolean attaches) {
  private static final String FLAG = "-javaagent:";
  private static final String ENTRY_POINT = "dev.touchpaper.engine.agent.Premain";

  /** Mockito and MockK attach the first. */
  private static final List<String> SELF_ATTACHING =
      List.of("byte-buddy-agent", "jmockit", "blockhound", "powermock-module-javaagent");

  /** Named on the command line, these change only the classes that a test mocks. */
  private static final List<String> MOCKING = List.of("mockito-core", "byte-buddy-agent");

  static Agents of(JavaCommand command, ClassPath classPath)
      throws IOException, JavaCommand.Unrepeatable {
    List<String> others = new ArrayList<>();
    for (String flag : command.agents()) {
      if (!isEngine(flag)) {
        others.add(flag);
      }
    }
    if (!others.isEmpty() && command.agents().indexOf(others.get(0)) == 0) {
      throw new JavaCommand.Unrepeatable("another agent has started before it");
    }
    boolean attaches = false;
    for (Path jar : classPath.libraries()) {
      attaches |= isNamed(jar, SELF_ATTACHING);
    }
    return new Agents(others, attaches);
  }

  /** Not by the jar's name: the test kit puts a copy of the engine ahead of the agent's. */
  public static boolean isEngine(String flag) throws IOException {
    return flag.startsWith(FLAG)
        && ENTRY_POINT.equals(CodeSources.manifestOf(jarOf(flag)).getValue("Premain-Class"));
  }

  /** Maven and Gradle give its jar these names. */
  public static boolean isJacoco(String flag) {
    return flag.startsWith(FLAG)
        && isNamed(jarOf(flag), List.of("org.jacoco.agent", "jacocoagent"));
  }

  /** Whether some agent may transform or redefine classes. */
  boolean exist() {
    return attaches || !others.isEmpty();
  }

  boolean coverOrMock() {
    return attaches || others.stream().anyMatch(Agents::isJacoco);
  }

  /** Whether one of them is the runner's, which takes each file that is read for a test's input. */
  boolean recordUsage() {
    return others.contains(FLAG + LaunchProperty.BRIEF_AGENT.value().orElse(""));
  }

  /** The jar of an agent that has not been tried beside an archive. */
  Optional<Path> untried() {
    for (String flag : others) {
      if (!isJacoco(flag)
          && !isNamed(jarOf(flag), MOCKING)
          && !flag.equals(FLAG + LaunchProperty.BRIEF_AGENT.value().orElse(""))) {
        return Optional.of(jarOf(flag));
      }
    }
    return Optional.empty();
  }

  private static Path jarOf(String flag) {
    return Path.of(flag.substring(FLAG.length()).split("=", 2)[0]);
  }

  private static boolean isNamed(Path jar, List<String> prefixes) {
    String name = String.valueOf(jar.getFileName());
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
