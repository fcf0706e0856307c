package dev.touchpaper.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Secrets;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.runner.plan.Shard;
import dev.touchpaper.runner.plan.Timings;
import dev.touchpaper.runner.plan.WorkerCount;
import dev.touchpaper.sessions.Cluster;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Answers the plugin's questions as the runner and the kit would. The first argument names the
 * question; lists come on standard input and go to standard output, a line each.
 */
public final class PluginCommands {
  private static final int USAGE_ERROR = 2;

  private PluginCommands() {}

  public static void main(String[] arguments) {
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    try {
      List<String> input = new String(System.in.readAllBytes(), UTF_8).lines().toList();
      answer(List.of(arguments), input).forEach(out::println);
    } catch (IOException | IllegalArgumentException | IllegalStateException e) {
      out.println(e.getMessage());
      System.exit(USAGE_ERROR);
    }
  }

  private static Collection<String> answer(List<String> question, List<String> input)
      throws IOException {
    switch (question.get(0)) {
      case "options" -> {
        return Stream.of(Option.values()).map(PluginCommands::declaration).toList();
      }
      case "shard" -> {
        return Shard.parse(question.get(1)).of(input, timingsIn(question));
      }
      case "check-shard" -> {
        Shard shard = Shard.parse(question.get(1));
        Map<String, Long> millis = timingsIn(question);
        shard.requireAgreement(millis);
        return shard.advice(millis).stream().toList();
      }
      case "workers" -> {
        return List.of(
            String.valueOf(WorkerCount.of(input.stream().map(Long::valueOf).toList(), 0)));
      }
      case "explain-cluster" -> {
        String reason = String.join("\n", input.subList(1, input.size()));
        Cluster cluster = new Cluster(input.get(0));
        return List.of(
            "Cannot use Spark at %s: %s"
                .formatted(cluster, Secrets.in(List.of(cluster.url())).hide(reason)));
      }
      case "check-options" -> Settings.parse(Map.of());
      case "check-cluster" -> requireReachable(new Cluster(input.get(0)));
      case "save-timings" -> {
        Map<String, Long> millis = new TreeMap<>();
        for (int i = 0; i < input.size(); i += 2) {
          millis.put(input.get(i), Long.valueOf(input.get(i + 1)));
        }
        Timings.write(Path.of(question.get(1)), millis);
      }
      default -> throw new IllegalArgumentException("unknown question " + question);
    }
    return List.of();
  }

  private static Map<String, Long> timingsIn(List<String> question) throws IOException {
    return question.size() > 2 ? Timings.read(Path.of(question.get(2))) : Map.of();
  }

  private static String declaration(Option option) {
    return String.join(
        "\t",
        option.id(),
        option.environmentVariable(),
        option.isSwitch() ? "" : option.valueLabel(),
        option.description());
  }

  private static void requireReachable(Cluster cluster) {
    try {
      cluster.requireReachable();
    } catch (IOException | IllegalArgumentException e) {
      throw cluster.unavailable(e);
    }
  }
}
