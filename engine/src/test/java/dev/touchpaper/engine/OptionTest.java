package dev.touchpaper.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionTest {
  @AfterEach
  void clearOptions() {
    Stream.of("profil", "profile", "disable", "cache-size", "vary", "verbose")
        .forEach(name -> System.clearProperty("touchpaper." + name));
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
    System.setProperty("touchpaper." + name, value);

    assertThatThrownBy(Option::validate).hasMessageStartingWith(message);
  }

  @Test
  void shortcutsAreSwitchedOffByName() {
    System.setProperty("touchpaper.disable", "task-copy, fast-start");
    assertThat(EnumSet.complementOf(EnumSet.copyOf(Shortcut.enabled())))
        .containsExactly(Shortcut.TASK_COPY, Shortcut.FAST_START);

    System.setProperty("touchpaper.disable", "all");
    assertThat(Shortcut.enabled()).isEmpty();
  }

  @Test
  void aVariationIsChosenByItsIdAndDescribedOnItsPage() throws IOException {
    String page = Files.readString(Path.of("../docs/shake.md"));

    for (Variation variation : Variation.all(-7)) {
      System.setProperty("touchpaper.vary", variation.id());
      assertThat(Variation.chosen().map(Variation::id)).contains(variation.id());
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
