package dev.touchpaper.core.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.status.Notices;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheFolderTest {
  @TempDir Path folder;

  private static String keyed(Object part) {
    return new Key().add(part).toString();
  }

  @Test
  void trimmingSparesWhatIsInUse() throws IOException {
    CacheFolder cache = new CacheFolder(folder, 0);
    Path archive = cache.resolve("archives", keyed(1) + ".jsa");
    Path record = cache.resolve("projects/" + keyed(2), "history");
    Path idle = cache.resolve("archives", keyed(3) + ".jsa");
    List.of(archive, record, idle).forEach(file -> cache.write(file, new byte[1]));
    Path draft = Files.write(cache.draftFor(idle), new byte[1]);
    cache.hold(cache.resolve("archives", keyed(1) + ".index"));
    cache.hold(record.getParent());

    cache.trim();
    assertThat(List.of(archive, record, draft)).allMatch(Files::exists);
    assertThat(idle).doesNotExist();

    cache.release();
    cache.trim();
    assertThat(List.of(archive, record)).noneMatch(Files::exists);
  }

  @Test
  void clearingLeavesLinksAndWhatTheyLeadTo() throws IOException {
    CacheFolder cache = new CacheFolder(folder.resolve("cache"), 0);
    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    Path data = Files.write(elsewhere.resolve(keyed(1)), new byte[1]);
    cache.write(cache.resolve("archives", keyed(2)), new byte[1]);
    Path link = Files.createSymbolicLink(cache.resolve("archives", keyed(3)), elsewhere);

    cache.clear();

    assertThat(link).isSymbolicLink();
    assertThat(data).exists();
  }

  @Test
  void codeThatTheFirstVersionStoredInClearIsRemoved() {
    CacheFolder cache = new CacheFolder(folder, 100);
    Path record = cache.resolve("projects/" + keyed(1), "history");
    cache.write(record, new byte[1]);
    cache.write(cache.resolve("bytecode", keyed(2)), new byte[1]);
    cache.write(cache.resolve("bytecode", "draft8731.tmp"), new byte[1]);

    cache.purgeUnencrypted();

    assertThat(cache.resolve("bytecode", "")).doesNotExist();
    assertThat(record).exists();
  }

  @Test
  void trimmingDropsTheLeastRecentlyUsedAndNothingOfTheUsers() throws IOException {
    CacheFolder cache = new CacheFolder(folder, 250);
    Path notes = Files.write(folder.resolve("notes.txt"), new byte[1000]);
    for (int age = 1; age <= 4; age++) {
      Path file = cache.resolve("section", keyed(age));
      cache.write(file, new byte[100]);
      FileTime then = FileTime.from(Instant.now().minus(Duration.ofDays(age)));
      Files.getFileAttributeView(file, BasicFileAttributeView.class)
          .setTimes(then, age == 4 ? FileTime.from(Instant.now()) : then, null);
    }

    cache.trim();

    assertThat(cache.resolve("section", "").toFile().list())
        .containsExactlyInAnyOrder(keyed(1), keyed(4));
    assertThat(notes).exists();
  }

  @Test
  void whatItCreatesIsPrivate() throws IOException {
    CacheFolder cache = new CacheFolder(folder.resolve("a new cache"), 100);
    cache.write(cache.resolve("section", "entry"), new byte[1]);
    cache.draftFor(cache.resolve("section", "another"));
    cache.openLock("lock").close();

    try (Stream<Path> created = Files.walk(cache.path())) {
      assertThat(created.toList())
          .hasSize(7)
          .allSatisfy(path ->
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
      Path entry = cache.resolve("section", "entry");

      cache.publish(Files.write(cache.draftFor(entry), new byte[] {7}), entry);

      assertThat(Files.readAllBytes(entry)).containsExactly(7);
    }
  }

  @Test
  void aFolderThatCannotBeWrittenIsANoteAndNoError() throws IOException {
    CacheFolder cache = new CacheFolder(Files.createFile(folder.resolve("a file")), 100);

    assertThat(cache.write(cache.resolve("section", "entry"), new byte[1])).isFalse();
    assertThat(Notices.notes()).contains("the cache in " + cache.path() + " cannot be written");
  }
}
