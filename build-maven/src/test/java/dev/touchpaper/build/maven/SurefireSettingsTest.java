package dev.touchpaper.build.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurefireSettingsTest {
  @TempDir Path module;

  /** Surefire in an ordinary module that sets one parameter. */
  private SurefireSettings with(String parameter, String value) {
    Map<Setting, List<String>> settings = new EnumMap<>(Setting.class);
    settings.put(Setting.VERSIONS, List.of("org.junit.platform:junit-platform-commons", "1.10.0"));
    settings.put(Setting.CLASS_FOLDERS, List.of("classes", "test-classes"));
    settings.put(Setting.ENABLE_ASSERTIONS, List.of("true"));
    Setting.of(MojoRun.SUREFIRE).stream()
        .filter(setting -> setting.parameter().equals(parameter))
        .forEach(setting -> settings.put(setting, List.of(value)));
    return new SurefireSettings(
        new MojoRun(
            module.toString(),
            MojoRun.SUREFIRE,
            "3.5.4",
            "test",
            "test",
            List.of(parameter),
            settings,
            List.of()));
  }

  @ParameterizedTest
  @CsvSource({
    "forkCount, 0, own JVM",
    "forkCount, 0.0C, own JVM",
    "useSystemClassLoader, false, useSystemClassLoader",
    "skipAfterFailureCount, 3, several failures",
    "includes, OneTest#one, name methods",
    "argLine, -Djunit.jupiter.testclass.order.default=any, order",
    "runOrder, alphabetical, <runOrder>",
    "yetToBeInvented, true, <yetToBeInvented>"
  })
  void whatIsNotHonouredIsLeftToMaven(String parameter, String value, String reason)
      throws IOException {
    assertThat(with(parameter, value).obstacle().orElseThrow()).contains(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "forkCount, 1.5C",
    "useSystemClassLoader, true",
    "skipAfterFailureCount, 1",
    "trimStackTrace, true"
  })
  void theRestIsNot(String parameter, String value) throws IOException {
    assertThat(with(parameter, value).obstacle()).isEmpty();
  }

  @Test
  void aClassOrdererAmongTheResourcesIsLeftToMaven() throws IOException {
    Files.writeString(
        Files.createDirectory(module.resolve("test-classes")).resolve("junit-platform.properties"),
        "junit.jupiter.testclass.order.default = any");
    assertThat(with("useFile", "true").obstacle().orElseThrow()).contains("order");
  }

  @Test
  void onlyAForkCountThatTheProjectSetsLimitsTheWorkers() {
    assertThat(with("forkCount", "3").rules().jvms()).hasValue(3);
    assertThat(with("forkCount", "2C").rules().jvms())
        .hasValue(2 * Runtime.getRuntime().availableProcessors());
    assertThat(with("useFile", "true").rules().jvms()).isEmpty();
  }
}
