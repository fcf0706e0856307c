package dev.touchpaper.engine.shortcuts.pythonrows;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.razorvine.pickle.Unpickler;
import org.apache.spark.api.python.SerDeUtil;
import org.jspecify.annotations.Nullable;

/** Reads batches of rows as Spark's next step would, into values that can be compared. */
final class PickledRows {
  private PickledRows() {}

  static List<Object> read(scala.collection.Iterator<?> batches) {
    SerDeUtil.initialize();
    List<Object> rows = new ArrayList<>();
    try {
      while (batches.hasNext()) {
        rows.addAll((List<?>) comparable(new Unpickler().loads((byte[]) batches.next())));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }

  private static Object comparable(@Nullable Object value) {
    if (value instanceof Object[] tuple) {
      return comparable(Arrays.asList(tuple));
    } else if (value instanceof Collection<?> items) {
      return items.stream().map(PickledRows::comparable).toList();
    } else if (value instanceof Map<?, ?> map) {
      return comparable(map.entrySet());
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return Map.entry(comparable(entry.getKey()), comparable(entry.getValue()));
    } else if (value instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    }
    return value == null ? Optional.empty() : value;
  }
}
