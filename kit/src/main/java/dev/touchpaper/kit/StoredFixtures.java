package dev.touchpaper.kit;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.sessions.Checkpoint;
import dev.touchpaper.sessions.Cluster;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;

/** Runs each fixture's builder once, and keeps what it returns. */
final class StoredFixtures {
  /** What one machine keeps in its own files, a cluster cannot read. */
  private record Key(Object builder, Optional<Cluster> cluster) {}

  private static final Map<Key, StoredDataset> BUILT = new ConcurrentHashMap<>();

  private StoredFixtures() {}

  static Dataset<?> get(Object name, Supplier<Dataset<?>> builder, Backend backend) {
    Key key = new Key(name, backend.launch().cluster());
    StoredDataset stored = BUILT.get(key);
    if (stored == null) {
      Checkpoint before = backend.checkpoint();
      try {
        backend.resetSettings();
        stored =
            StoredDataset.of(requireNonNull(builder.get(), () -> name + " returned null"), backend);
      } finally {
        before.restore();
      }
      BUILT.put(key, stored);
    }
    return stored.open(backend);
  }

  /** Forgets the fixtures whose files are about to be deleted. */
  static void forgetFiles() {
    BUILT.values().removeIf(StoredDataset::isInFiles);
  }
}
