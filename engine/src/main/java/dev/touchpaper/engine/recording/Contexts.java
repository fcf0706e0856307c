package dev.touchpaper.engine.recording;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.SparkConf;
import scala.Tuple2;

/** Records each Spark context's start, with the names of the settings that set it apart. */
public final class Contexts {
  /** These name a context. They are no reason to start one. */
  private static final Set<String> LABELS = Set.of("spark.app.name", "spark.app.id");

  private static Map<String, String> previous = Map.of();
  private static int count;

  private Contexts() {}

  public static synchronized void started(Object conf) {
    Map<String, String> settings = new HashMap<>();
    for (Tuple2<String, String> setting : ((SparkConf) conf).getAll()) {
      settings.put(setting._1(), setting._2());
    }
    Set<String> changed = new TreeSet<>(settings.keySet());
    changed.addAll(previous.keySet());
    changed.removeIf(
        name -> LABELS.contains(name) || Objects.equals(settings.get(name), previous.get(name)));
    previous = settings;
    count++;
    Call.current().describe(Spans.leave(conf, "context")).with("settings", changed).write();
  }

  /** Spark's own ids start again with each context. */
  static synchronized String idOfRdd(int id) {
    return "rdd-" + count + "-" + id;
  }
}
