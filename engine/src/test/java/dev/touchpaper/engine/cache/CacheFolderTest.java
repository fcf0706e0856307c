package dev.touchpaper.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.engine.support.Notices;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheFolderTest {
  @TempDir Path folder;

  @Test
  void trimmingDropsTheLeastRecentlyUsedAndNothingOfTheUsers() throws IOException {
    CacheFolder cache = new CacheFolder(folder, 250);
    Path notes = Files.write(folder.resolve("notes.txt"), new byte[1000]);
    for (int age = 1; age <= 4; age++) {
      Path file = cache.resolve("section", "age-" + age);
      cache.write(file, new byte[100]);
      FileTime then = FileTime.from(Instant.now().minus(Duration.ofDays(age)));
      Files.getFileAttributeView(file, BasicFileAttributeView.class)
          .setTimes(then, age == 4 ? FileTime.from(Instant.now()) : then, null);
    }

    cache.trim();

    assertThat(cache.resolve("section", "").toFile().list())
        .containsExactlyInAnyOrder("age-1", "age-4");
    assertThat(notes).exists();
  }

  @Test
  void whatItCreatesIsPrivate() throws IOException {
    CacheFolder cache = new CacheFolder(folder.resolve("a new cache"), 100);
    cache.write(cache.resolve("section", "entry"), new byte[1]);
    cache.openLock("lock").close();

    try (Stream<Path> created = Files.walk(cache.path())) {
      assertThat(created.toList())
          .hasSize(6)
          .allSatisfy(
              path ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                      .endsWith("------"));
    }
  }

  @Test
  void worksWithoutPosixPermissions() throws IOException {
    try (java.nio.file.FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("disk.zip"), Map.of("create", "true"))) {
      assertThat(zip.supportedFileAttributeViews()).doesNotContain("posix");
      CacheFolder cache = new CacheFolder(zip.getPath("/cache"), 100);

      assertThat(cache.write(cache.resolve("section", "entry"), new byte[] {7})).isTrue();
      assertThat(Files.readAllBytes(cache.resolve("section", "entry"))).containsExactly(7);
    }
  }

  @Test
  void aFolderThatCannotBeWrittenIsANoteAndNoError() throws IOException {
    CacheFolder cache = new CacheFolder(Files.createFile(folder.resolve("a file")), 100);

    assertThat(cache.write(cache.resolve("section", "entry"), new byte[1])).isFalse();
    assertThat(Notices.notes()).contains("the cache in " + cache.path() + " cannot be written");
  }
}
