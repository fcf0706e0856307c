package dev.touchpaper.runner.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What decides whether an edit compiles one file or its whole module. */
class ClassFactsTest {
  private static final String ORIGINAL = "static final int LIMIT = 1; int rate() { return 1; }";

  @TempDir Path folder;

  private Map<String, String> api(String members) throws IOException {
    Path classes = Files.createTempDirectory(folder, "classes");
    Path source = Files.writeString(folder.resolve("A.java"), "class A { " + members + " }");
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, "-d", classes.toString(), source.toString()))
        .isZero();
    return ClassFacts.api(Folders.filesUnder(classes));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "static final int LIMIT = 1; int rate() { return 2; }",
        "static final int LIMIT = 1; private int own; int rate() { return own; }",
        "static final int LIMIT = 1; int rate() { return new Object() {}.hashCode(); }"
      })
  void bodiesAndPrivateMembersAreNoPartOfTheApi(String edited) throws IOException {
    assertThat(api(edited)).isEqualTo(api(ORIGINAL));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "static final int LIMIT = 2; int rate() { return 1; }",
        "static final int LIMIT = 1; long rate() { return 1; }",
        "static final int LIMIT = 1; int rate() throws Exception { return 1; }",
        "static final int LIMIT = 1; int rate() { return 1; } class Inner {}"
      })
  void whatOtherFilesCompileAgainstIs(String edited) throws IOException {
    assertThat(api(edited)).isNotEqualTo(api(ORIGINAL));
  }
}
