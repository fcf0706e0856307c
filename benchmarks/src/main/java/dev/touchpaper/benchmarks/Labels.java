package dev.touchpaper.benchmarks;

import java.util.EnumSet;
import java.util.Locale;
import picocli.CommandLine.TypeConversionException;

/** How enum constants are spelled on the command line and in reports: {@code exact-empty}. */
final class Labels {
  private Labels() {}

  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** picocli's own converter would list the constants' Java names in its error. */
  static <E extends Enum<E>> E parse(Class<E> type, String label) {
    EnumSet<E> constants = EnumSet.allOf(type);
    return constants.stream()
        .filter(constant -> constant.toString().equals(label))
        .findFirst()
        .orElseThrow(() ->
            new TypeConversionException(
                "expected one of %s but was '%s'".formatted(constants, label)));
  }
}
