package dev.touchpaper.daemon.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerSpecTest {
  @TempDir Path folder;

  @Test
  void anotherJdkOrAnUpgradeInPlaceNeedsAnotherWorker() throws IOException {
    Set<String> keys = new HashSet<>();
    for (String jdkAndContent : List.of("a one", "b one", "b another")) {
      Path jdk = folder.resolve(jdkAndContent.substring(0, 1));
      Files.writeString(
          Files.createDirectories(jdk.resolve("lib")).resolve("modules"), jdkAndContent);
      WorkerSpec spec =
          new WorkerSpec("", jdk, List.of(), List.of(), List.of(), folder, Map.of(), "", true);
      assertThat(spec.key()).isEqualTo(spec.key()).isNotIn(keys);
      keys.add(spec.key());
    }
  }

  @Test
  void socketsGoOnlyInAFolderThatIsPrivate() throws IOException {
    Path home = WorkerHome.claim(folder.resolve("home"));
    assertThat(WorkerHome.claim(home)).isEqualTo(home);
    Path link = Files.createSymbolicLink(folder.resolve("link"), home);
    assertThatThrownBy(() -> WorkerHome.claim(link)).hasMessageContaining("private");
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxr-xr-x"));
    assertThatThrownBy(() -> WorkerHome.claim(home)).hasMessageContaining("private");
  }
}
