package dev.touchpaper.engine.shortcuts.coveragescope;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublicLibrariesTest {

  @ParameterizedTest
  @CsvSource({
    "lib-1.jar, lib-1.jar>central=, true",
    "lib-1.jar, lib-1.jar>=, false",
    "lib-1.jar, lib-1.jar>central= lib-1.jar>=, false",
    "lib-1.jar, lib-1.pom>central=, false",
    "lib-1-SNAPSHOT.jar, lib-1-SNAPSHOT.jar>central=, false",
    "caches/modules-2/files-2.1/lib-1.jar, '', true",
    "target/lib-1.jar, '', false"
  })
  void onlyAFetchedReleaseCountsAsDownloaded(
      String jar, String origins, boolean downloaded, @TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("_remote.repositories"), origins.replace(' ', '\n'));

    assertThat(PublicLibraries.isDownloaded(folder.resolve(jar).toFile())).isEqualTo(downloaded);
  }
}
