package dev.touchpaper.engine.shortcuts.compileonce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.files.Folders;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class StoredCodeTest {
  @Test
  void aLiteralInGeneratedCodeCannotBeReadInTheCache() throws Exception {
    Path cache = CacheFolder.ofThisJvm().path();
    Set<Path> before = Folders.filesUnder(cache);
    String literal = UUID.randomUUID().toString();

    new RememberingEvaluator()
        .recallOrCook("generated.java", "public String get() { return \"" + literal + "\"; }");

    Set<Path> written = new HashSet<>(Folders.filesUnder(cache));
    written.removeAll(before);
    assertThat(written)
        .isNotEmpty()
        .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain(literal));
  }
}
