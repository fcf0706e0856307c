package dev.touchpaper.assertions;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.assertions.Values.Labelled;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes {@link Values} as text, much as a table spells them. Unequal values get unequal text. */
final class Text {
  private Text() {}

  static String of(@Nullable Object value) {
    if (value instanceof String string) {
      return quote(string);
    } else if (value instanceof List<?> elements) {
      return elements.stream().map(Text::of).collect(joining(", ", "[", "]"));
    } else if (value instanceof Labelled labelled) {
      return "{" + pairs(labelled.labels(), labelled.values()) + "}";
    } else if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return "0x" + HexFormat.of().formatHex(bytes);
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return String.valueOf(value);
  }

  static String pairs(List<String> labels, List<@Nullable Object> values) {
    return IntStream.range(0, labels.size())
        .mapToObj(i -> labels.get(i) + ": " + of(values.get(i)))
        .collect(joining(", "));
  }

  static String mismatch(String path, String expected, String actual) {
    return "%s: expected %s but was %s".formatted(path, expected, actual);
  }

  /** Escapes what would be invisible too, or two different strings would look the same. */
  static String quote(String string) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < string.length(); i++) {
      char c = string.charAt(i);
      switch (c) {
        case '"', '\\' -> quoted.append('\\').append(c);
        case '\n' -> quoted.append("\\n");
        case '\r' -> quoted.append("\\r");
        case '\t' -> quoted.append("\\t");
        default -> quoted.append(isInvisible(c) ? "\\u%04x".formatted((int) c) : c);
      }
    }
    return quoted.append('"').toString();
  }

  private static boolean isInvisible(char c) {
    return Character.isISOControl(c)
        || Character.getType(c) == Character.FORMAT
        || (c != ' ' && Character.isSpaceChar(c));
  }

  /** The first line of what the innermost cause says. Spark's outer messages hold whole traces. */
  static String summary(Throwable error) {
    if (error.getCause() != null) {
      return summary(error.getCause());
    }
    return shorten(String.valueOf(error.getMessage()).strip().lines().findFirst().orElse(""), 300);
  }

  static String shorten(String text, int width) {
    return text.length() <= width ? text : text.substring(0, width - 3) + "...";
  }
}
