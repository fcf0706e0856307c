package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.cache.Seal;
import dev.touchpaper.core.cache.SealedFiles;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The place in the cache folder for what one action on one query returns. */
final class Entry {
  static final int LARGEST_RESULT = 1 << 20;

  private static final SealedFiles FILES = new SealedFiles("results");

  /** The first byte of an entry says which of the two it is. */
  private static final byte RESULT = 0;

  private static final byte WATCHED = 1;

  private final Seal seal;

  Entry(QueryKey query, Fetch fetch) {
    seal = new Seal(new Key().add(query.digest()).add(fetch));
  }

  static NotReusable tooLarge() {
    return new NotReusable("a result of over " + (LARGEST_RESULT >> 20) + " MB");
  }

  boolean isSameAs(Entry other) {
    return seal.fileName().equals(other.seal.fileName());
  }

  /** Returns null for a miss. */
  byte @Nullable [] read() throws NotReusable {
    byte[] content = FILES.read(seal);
    if (content != null && content[0] == WATCHED) {
      throw new NotReusable("a test that looks at the query's execution");
    }
    return content == null ? null : Arrays.copyOfRange(content, 1, content.length);
  }

  void write(byte[] result) {
    FILES.write(seal, ByteBuffer.allocate(1 + result.length).put(RESULT).put(result).array());
  }

  /** From now on the query is executed, in this run and in later ones. */
  void markWatched() {
    FILES.write(seal, new byte[] {WATCHED});
  }
}
