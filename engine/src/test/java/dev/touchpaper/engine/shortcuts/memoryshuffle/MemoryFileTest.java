package dev.touchpaper.engine.shortcuts.memoryshuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryFileTest {
  @TempDir File folder;
  private final Store store = new Store();

  @Test
  void aSmallFileNeverTouchesTheDisk() throws IOException {
    MemoryFile file = new MemoryFile(folder, "small", store);
    assertThat(file.exists()).isFalse();
    try (OutputStream out = new MemoryFileOutput(file)) {
      out.write(new byte[] {1, 2});
    }

    assertThat(file.length()).isEqualTo(2);
    assertThat(file.delete()).isTrue();
    assertThat(folder.list()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10, MemoryFile.LARGEST, 3 * MemoryFile.LARGEST})
  void codeThatOpensItFindsAnOrdinaryFile(int size) throws IOException {
    byte[] content = new byte[size];
    new Random(size).nextBytes(content);
    MemoryFile file = new MemoryFile(folder, "any", store);
    try (OutputStream out = new MemoryFileOutput(file)) {
      for (int at = 0; at < size; at += 7001) {
        out.write(content, at, Math.min(7001, size - at));
      }
    }

    assertThat(file.isInMemory()).isEqualTo(size <= MemoryFile.LARGEST);
    try (InputStream in = new FileInputStream(file)) {
      assertThat(in.readAllBytes()).isEqualTo(content);
    }
  }
}
