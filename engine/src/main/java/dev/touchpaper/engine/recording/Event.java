package dev.touchpaper.engine.recording;

import java.time.Instant;
import java.util.Collection;

/** One line of JSON. */
public final class Event {
  private final StringBuilder json = new StringBuilder(128);

  public Event(String kind) {
    json.append("{\"event\":");
    append(kind);
  }

  /** Something that this thread has been doing since {@code start}. */
  public static Event since(long start, String kind) {
    return new Event(kind)
        .with("start", start)
        .with("end", now())
        .with("thread", Thread.currentThread().getId());
  }

  /** In microseconds since the epoch, which other processes can tell too. */
  public static long now() {
    Instant now = Instant.now();
    return now.getEpochSecond() * 1_000_000 + now.getNano() / 1000;
  }

  /** Adds a number, a boolean, a string or a collection of those. */
  public Event with(String name, Object value) {
    json.append(",\"").append(name).append("\":");
    append(value);
    return this;
  }

  public void write() {
    EventLog.write(this);
  }

  String line() {
    return json + "}\n";
  }

  private void append(Object value) {
    if (value instanceof Collection<?> items) {
      String separator = "";
      json.append('[');
      for (Object item : items) {
        json.append(separator);
        append(item);
        separator = ",";
      }
      json.append(']');
    } else if (value instanceof String text) {
      json.append('"');
      for (int i = 0; i < text.length(); i++) {
        char c = text.charAt(i);
        if (c < ' ' || c == '"' || c == '\\') {
          json.append(String.format("\\u%04x", (int) c));
        } else {
          json.append(c);
        }
      }
      json.append('"');
    } else {
      json.append(value);
    }
  }
}
