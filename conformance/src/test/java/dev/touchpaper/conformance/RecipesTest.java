package dev.touchpaper.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.daemon.usage.Passes;
import groovy.lang.GroovyShell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The CI recipes. {@code bin/check} lints those for GitHub and GitLab. */
class RecipesTest {
  private static final Path RECIPES = Path.of("../examples/ci");

  @ParameterizedTest
  @ValueSource(strings = {"maven.Jenkinsfile", "pytest.Jenkinsfile"})
  void aJenkinsfileCompiles(String name) throws IOException {
    assertThat(new GroovyShell().parse(Files.readString(RECIPES.resolve(name)))).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"github-maven.yml", "github-pytest.yml", "gitlab-ci.yml"})
  void aRecipeThatPicksSectionsSavesTheRecords(String name) {
    assertThat(RECIPES.resolve(name)).content().contains("--changed", "/" + Passes.SECTION + "\n");
  }
}
