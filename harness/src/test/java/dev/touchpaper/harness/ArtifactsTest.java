package dev.touchpaper.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArtifactsTest {
  @Test
  void writesClassifiersIntoThePom() {
    assertThat(Artifacts.pom(List.of("a.b:c_2.13:1.0-x:tests")))
        .contains(
            "<groupId>a.b</groupId><artifactId>c_2.13</artifactId><version>1.0-x</version><classifier>tests</classifier>");
  }

  @Test
  void rejectsIncompleteCoordinates(@TempDir Path cache) {
    assertThatThrownBy(() -> new Artifacts(cache).classPath(List.of("a.b:c")))
        .hasMessage("Expected group:artifact:version[:classifier], but got 'a.b:c'");
  }

  @Test
  void unpacksJar(@TempDir Path folder) throws IOException {
    Path jar = folder.resolve("tests.jar");
    try (var entries = FileSystems.newFileSystem(jar, Map.of("create", true))) {
      Files.writeString(Files.createDirectory(entries.getPath("data")).resolve("a.csv"), "1,2");
    }

    assertThat(new Artifacts(folder.resolve("cache")).unpacked(jar).resolve("data/a.csv"))
        .hasContent("1,2");
  }
}
