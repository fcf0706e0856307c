package dev.touchpaper.conformance.probes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.engine.support.ParallelForks;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.URLEncoder;
import java.util.List;

/**
 * Answers each question among its arguments about the process that it is in. It starts no Spark.
 */
public final class Surroundings {
  private static int depth;

  private Surroundings() {}

  public static void main(String[] questions) throws Exception {
    for (String question : questions) {
      System.out.println(URLEncoder.encode(question, UTF_8) + ": " + answer(question));
    }
  }

  private static Object answer(String question) throws Exception {
    return switch (question) {
      case "pid" -> ProcessHandle.current().pid();
      case "restarted" ->
          ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
              .anyMatch(flag -> flag.startsWith("-Ddev.touchpaper.restart."));
      case "command" -> System.getProperty("sun.java.command");
      case "collector" -> ManagementFactory.getGarbageCollectorMXBeans().get(0).getName();
      case "descriptor-3" -> startOf("/dev/fd/3");
      case "input" -> new String(System.in.readAllBytes(), UTF_8);
      case "siblings" -> ParallelForks.exist();
      case "heap" -> List.of(new byte[1820 << 20].length, new byte[190 << 10][10 << 10].length);
      case "stack" -> deepestCompiledCall();
      default -> "";
    };
  }

  private static String startOf(String file) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readNBytes(4), UTF_8);
    }
  }

  private static int deepestCompiledCall() throws InterruptedException {
    for (int round = 0; round < 20; round++) {
      for (int i = 0; i < 1000; i++) {
        descend(100);
      }
      Thread.sleep(20); // The compiler's turn.
    }
    depth = 0;
    try {
      return descend(Integer.MAX_VALUE);
    } catch (StackOverflowError expected) {
      return depth;
    }
  }

  private static int descend(int levels) {
    depth++;
    return levels == 0 ? 0 : 1 + descend(levels - 1);
  }
}
