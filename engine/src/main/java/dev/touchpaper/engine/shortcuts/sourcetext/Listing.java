package dev.touchpaper.engine.shortcuts.sourcetext;

import org.jspecify.annotations.Nullable;

/** Generated source as Spark logs it at DEBUG: numbered, and indented by its open brackets. */
final class Listing {
  private static final int DIGITS = 3;

  private Listing() {}

  /** Null for source with an unusual comment or a stray bracket, which have rules of their own. */
  static @Nullable String of(String source) {
    StringBuilder listing = new StringBuilder(2 * source.length());
    int number = 0;
    int depth = 0;
    for (String untrimmed : source.split("\n", 0)) {
      String line = untrimmed.trim();
      if (hasUnusualComment(line)) {
        return null;
      }
      String digits = String.valueOf(++number);
      listing.append("/* ").append("0".repeat(Math.max(0, DIGITS - digits.length())));
      listing.append(digits).append(" */");
      if (!line.isEmpty()) {
        boolean outdents = line.startsWith("}") || line.startsWith(")") || line.endsWith(":");
        if (outdents && depth == 0) {
          return null;
        }
        listing.append(' ').append("  ".repeat(outdents ? depth - 1 : depth)).append(line);
      }
      listing.append('\n');
      if (!line.startsWith("//") && !line.startsWith("/*")) {
        depth = Math.max(0, depth + bracketsLeftOpen(line));
      }
    }
    return listing.toString();
  }

  /** One of several lines, or one that Spark would take for a pattern's replacement text. */
  private static boolean hasUnusualComment(String line) {
    int start = line.indexOf("/*");
    String comments =
        start < 0 ? "" : line.substring(start, Math.max(start, line.lastIndexOf("*/")));
    return line.startsWith("*/")
        || (start == 0 && !line.endsWith("*/"))
        || comments.contains("$")
        || comments.contains("\\");
  }

  private static int bracketsLeftOpen(String line) {
    int open = 0;
    for (int i = 0; i < line.length(); i++) {
      switch (line.charAt(i)) {
        case '(', '{' -> open++;
        case ')', '}' -> open--;
        default -> {}
      }
    }
    return open;
  }
}
