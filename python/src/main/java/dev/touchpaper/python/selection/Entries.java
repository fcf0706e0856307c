package dev.touchpaper.python.selection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.daemon.usage.GatewayLog;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Scanner;

/** Reads a log, or the plugin's requests: lists of fields, in the form of a {@link GatewayLog}. */
final class Entries implements Iterator<List<String>>, AutoCloseable {
  private final Scanner text;

  Entries(InputStream in) {
    text = new Scanner(in, UTF_8).useDelimiter(GatewayLog.END_OF_ENTRY);
  }

  @Override
  public boolean hasNext() {
    return text.hasNext();
  }

  @Override
  public List<String> next() {
    return List.of(text.next().split(GatewayLog.BETWEEN_FIELDS, -1));
  }

  @Override
  public void close() {
    text.close();
  }
}
