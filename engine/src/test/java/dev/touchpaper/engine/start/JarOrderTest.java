package dev.touchpaper.engine.start;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JarOrderTest {
  private static final Set<String> WANTED = Set.of("A", "B", "C");

  @TempDir Path folder;

  private Path jar(String name, String links, String... classes) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, links);
    Path jar = folder.resolve(name + ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (String each : classes) {
        out.putNextEntry(new JarEntry(each + ".class"));
      }
    }
    return jar;
  }

  @Test
  void putsTheBusiestFirst() throws IOException {
    List<Path> jars = List.of(jar("idle", "", "X"), jar("one", "", "A"), jar("two", "", "B", "C"));

    assertThat(JarOrder.busiestFirst(jars, WANTED)).containsExactly(2, 1, 0);
  }

  @Test
  void keepsAJarAheadOfThoseThatItShadows() throws IOException {
    jar("linked", "linking.jar", "Z");
    Files.writeString(folder.resolve("notes.txt"), "no jar");
    List<Path> jars =
        List.of(
            jar("idle", "missing.jar notes.txt ${unset} https://localhost/remote.jar", "W"),
            jar("indirect", "", "V"),
            jar("plain", "", "V", "X"),
            jar("versioned", "", "META-INF/versions/9/Y"),
            jar("linking", "linked.jar"),
            jar("busy", "", "A", "B", "X", "Y", "Z"));

    assertThat(JarOrder.busiestFirst(jars, WANTED)).containsExactly(1, 2, 3, 4, 5, 0);
  }
}
