package dev.touchpaper.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static Settings given(String name, String value) {
    return Settings.DEFAULTS.with(Map.of(Option.named(name), value));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "profil | unit | unknown option 'profil'; the valid ones are: profile, disable",
        "profile | fast | unknown profile 'fast'; the valid ones are: exact, unit, e2e",
        "disable | task-copy,shuffle | unknown shortcut 'shuffle'; the valid ones are: result-cache",
        "cache-size | 2g | cache-size must be a whole number of megabytes, not '2g'",
        "vary | order:1 | unknown variation 'order'; the valid ones are: no-folding, no-broadcast",
        "vary | partitions:many | a variation's seed must be a 32-bit whole number, not 'many'",
        "verbose | yes | verbose must be true or false"
      })
  void aMistakeIsNamedWithWhatIsValid(String name, String value, String message) {
    assertThatThrownBy(() -> given(name, value)).hasMessageStartingWith(message);
  }

  @Test
  void shortcutsAreSwitchedOffByName() {
    assertThat(
            EnumSet.complementOf(
                EnumSet.copyOf(given("disable", "task-copy, fast-start").shortcuts())))
        .containsExactly(Shortcut.TASK_COPY, Shortcut.FAST_START);
    assertThat(given("disable", "all").shortcuts()).isEmpty();
  }

  @Test
  void aBlankValueTakesAnEarlierOneAway() {
    Settings unit = given("profile", " unit ");

    assertThat(unit.with(Map.of(Option.PROFILE, " ")).profile()).isEmpty();
    assertThat(unit.profile()).contains(Profile.UNIT);
  }

  @Test
  void foldersReachOtherProcessesAsAbsolutePaths() {
    Settings settings = given("cache", "kept").with(Map.of(Option.REPORT, "out/../report"));

    assertThat(settings.environment())
        .containsOnly(
            Map.entry("TOUCHPAPER_CACHE", Path.of("kept").toAbsolutePath().toString()),
            Map.entry("TOUCHPAPER_REPORT", Path.of("report").toAbsolutePath().toString()));
  }

  @Test
  void aVariationIsChosenByItsIdAndDescribedOnItsPage() throws IOException {
    String page = Files.readString(Path.of("../docs/shake.md"));

    for (Variation variation : Variation.all(-7)) {
      assertThat(given("vary", variation.id()).variation().map(Variation::id))
          .contains(variation.id());
      assertThat(page).contains("`" + Ids.of(variation.kind()), variation.kind().description());
    }
  }

  @Test
  void theReferencePageHasEveryOptionShortcutAndSetting() throws IOException {
    String page = Files.readString(Path.of("../docs/engine.md"));

    assertThat(Option.values())
        .allSatisfy(
            option -> assertThat(page).contains("`" + option.id() + "`", option.description()));
    assertThat(Shortcut.values())
        .allSatisfy(shortcut ->
            assertThat(page).contains("`" + shortcut.id() + "`", shortcut.description()));
    assertThat(Profile.values())
        .allSatisfy(
            profile -> profile.settings().keySet().forEach(key -> assertThat(page).contains(key)));
  }
}
