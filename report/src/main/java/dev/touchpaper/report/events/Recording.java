package dev.touchpaper.report.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Everything that the processes of one run recorded.
 *
 * @param workers those that ran a test or Spark, in the order that they started
 * @param problems why something may be missing
 */
public record Recording(List<Worker> workers, SortedSet<String> problems) {
  private static final Gson GSON = new Gson();

  public static Recording read(List<Path> files) throws IOException {
    Map<String, List<Event>> byWorker = new HashMap<>();
    SortedSet<String> problems = new TreeSet<>();
    for (Path file : files) {
      List<Event> events = eventsIn(file, problems);
      if (!events.isEmpty() && events.get(0).kind() == Event.Kind.PROCESS) {
        byWorker.computeIfAbsent(events.get(0).name(), name -> new ArrayList<>()).addAll(events);
      } else if (!events.isEmpty()) {
        problems.add(file.getFileName() + " does not start with a process event");
      }
    }
    List<Worker> workers = new ArrayList<>();
    byWorker.forEach((name, events) -> workers.add(new Worker(name, events)));
    workers.removeIf(Worker::isIdle);
    workers.sort(Comparator.comparingLong(Worker::start).thenComparing(Worker::name));
    return new Recording(workers, problems);
  }

  /** A process that was killed may have left half a line. */
  private static List<Event> eventsIn(Path file, SortedSet<String> problems) throws IOException {
    List<Event> events = new ArrayList<>();
    // Unlike Files.newBufferedReader, this gets past half a character.
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        try {
          Event event = GSON.fromJson(line, Event.class);
          if (event == null || event.kind() == null) {
            continue;
          }
          if (!event.isWhole()) {
            throw new JsonParseException("a field is null");
          }
          if (event.kind() == Event.Kind.PROBLEM) {
            problems.add(event.name());
          } else {
            events.add(event);
          }
        } catch (JsonParseException e) {
          problems.add(file.getFileName() + " has a line that is not an event");
        }
      }
    }
    return events;
  }

  public Stream<TestSpan> slots() {
    return workers.stream().flatMap(worker -> worker.slots().stream());
  }
}
