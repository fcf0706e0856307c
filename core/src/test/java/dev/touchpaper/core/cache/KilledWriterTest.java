package dev.touchpaper.core.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class KilledWriterTest {
  private static final int SIZE = 4 << 20;
  private static final String ENTRY = new Key().toString();

  /** Writes the same entry over and over, each time filled with another byte. */
  public static void main(String[] arguments) {
    CacheFolder cache = new CacheFolder(Path.of(arguments[0]), Long.MAX_VALUE);
    byte[] content = new byte[SIZE];
    for (byte filling = 0; cache.write(cache.resolve("section", ENTRY), content); filling++) {
      System.out.println("written");
      Arrays.fill(content, filling);
    }
  }

  @Test
  @Timeout(120)
  void writersThatShareAFolderAndAreKilledLeaveWholeEntries(@TempDir Path folder) throws Exception {
    CacheFolder cache = new CacheFolder(folder, SIZE);
    ProcessBuilder writer =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            getClass().getName(),
            folder.toString());
    Random random = new Random(1);
    for (int round = 0; round < 5; round++) {
      List<Process> writers = List.of(writer.start(), writer.start());
      for (Process each : writers) {
        assertThat(each.inputReader().readLine()).isEqualTo("written");
      }
      for (Process each : writers) {
        Thread.sleep(random.nextInt(10));
        each.destroyForcibly().waitFor();
      }
      byte[] entry = Files.readAllBytes(cache.resolve("section", ENTRY));
      byte[] whole = new byte[SIZE];
      Arrays.fill(whole, entry[0]);
      assertThat(Arrays.mismatch(entry, whole)).isEqualTo(-1);
    }
    cache.trim();
    assertThat(cache.size()).as("with the drafts that were left").isLessThanOrEqualTo(SIZE);
  }
}
