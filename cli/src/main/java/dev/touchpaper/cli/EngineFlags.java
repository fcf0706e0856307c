package dev.touchpaper.cli;

import dev.touchpaper.engine.Option;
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

  /** Makes the flags that were given this JVM's options, and checks all of those. */
  static void apply(CommandSpec command) {
    for (Option option : Option.values()) {
      Object value = command.findOption(flag(option)).getValue();
      if (value != null) {
        System.setProperty(option.property(), value.toString());
      }
    }
    Option.validate();
  }

  private static String flag(Option option) {
    return "--" + option.id();
  }
}
