package dev.touchpaper.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Profile;
import dev.touchpaper.core.settings.Settings;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class EngineFlagsTest {
  private static Settings parse(String... arguments) {
    CommandLine command = new CommandLine(new Main());
    return EngineFlags.parse(
        command.parseArgs(arguments).asCommandLineList().stream()
            .skip(1)
            .map(CommandLine::getCommandSpec)
            .toArray(CommandLine.Model.CommandSpec[]::new));
  }

  @Test
  void flagsBecomeSettingsAndLeaveTheJvmAlone() {
    Settings settings = parse("run", "--profile", "unit", "--verbose", "--", "mvn");

    assertThat(settings.profile()).contains(Profile.UNIT);
    assertThat(settings.isOn(Option.VERBOSE)).isTrue();
    assertThat(Settings.ofThisJvm().profile()).isEmpty();
  }

  @Test
  void aSubcommandsFlagBeatsItsParents() {
    Settings settings =
        parse("cache", "--cache-size=1", "--cache=kept", "warm", "--cache-size=2", "mvn");

    assertThat(settings.cacheMegabytes()).isEqualTo(2);
    assertThat(settings.cacheFolder()).hasFileName("kept");
  }

  @Test
  void everySubcommandOfTheCacheTakesThem() {
    assertThat(parse("cache", "wait", "--cache=kept").cacheFolder()).hasFileName("kept");
    assertThat(parse("cache", "clear", "--cache=kept").cacheFolder()).hasFileName("kept");
  }

  @Test
  void aBadValueIsRefused() {
    assertThatThrownBy(() -> parse("stop", "--cache-size=big")).hasMessageContaining("megabytes");
  }
}
