package dev.touchpaper.cli;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import java.util.EnumMap;
import java.util.Map;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Gives a command one flag for each of the engine's {@link Option}s. */
final class EngineFlags implements IModelTransformer {
  @Override
  public CommandSpec transform(CommandSpec command) {
    for (Option option : Option.values()) {
      if (command.findOption(flag(option)) == null) {
        command.addOption(
            OptionSpec.builder(flag(option))
                .type(option.isSwitch() ? Boolean.class : String.class)
                .paramLabel(option.valueLabel())
                .description(option.description())
                .build());
      }
    }
    return command;
  }

  /** The flags that these commands were given, over the environment. A later command's win. */
  static Settings parse(CommandSpec... commands) {
    Map<Option, String> given = new EnumMap<>(Option.class);
    for (CommandSpec command : commands) {
      for (Option option : Option.values()) {
        Object value = command.findOption(flag(option)).getValue();
        if (value != null) {
          given.put(option, value.toString());
        }
      }
    }
    return Settings.parse(given);
  }

  private static String flag(Option option) {
    return "--" + option.id();
  }
}
