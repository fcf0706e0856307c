package dev.touchpaper.report;

import com.google.gson.Gson;
import dev.touchpaper.engine.recording.EventLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds the file of one process. Times are in seconds. */
final class Events {
  private final List<String> lines = new ArrayList<>();

  Events(String worker) {
    add("process", 0, 0, "name", worker);
  }

  Events test(String name, double start, double end, Object... more) {
    List<Object> fields = new ArrayList<>(List.of("suite", "shop.SalesTest", "name", name));
    fields.addAll(List.of(more));
    return add("test", start, end, fields.toArray());
  }

  Events add(String kind, double start, double end, Object... namesAndValues) {
    Map<Object, Object> event =
        new HashMap<>(Map.of("event", kind, "start", micros(start), "end", micros(end)));
    for (int i = 0; i < namesAndValues.length; i += 2) {
      event.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return raw(new Gson().toJson(event));
  }

  Events raw(String line) {
    lines.add(line);
    return this;
  }

  Path writeTo(Path folder) throws IOException {
    Path events = Files.createDirectories(folder.resolve(EventLog.FOLDER));
    return Files.write(Files.createTempFile(events, "process", EventLog.SUFFIX), lines);
  }

  /** The report of this process, and of any that wrote to the folder before it. */
  Report report(Path folder) throws IOException {
    writeTo(folder);
    new ReportFolder(folder).write();
    return new Gson().fromJson(Files.readString(folder.resolve("report.json")), Report.class);
  }

  private static long micros(double seconds) {
    return 1_800_000_000_000_000L + Math.round(seconds * 1e6);
  }
}
