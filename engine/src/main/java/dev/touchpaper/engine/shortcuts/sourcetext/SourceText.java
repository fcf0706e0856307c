package dev.touchpaper.engine.shortcuts.sourcetext;

import java.util.regex.Pattern;

/** Equivalents of the text functions that code generation spends its time in. */
final class SourceText {
  private static final Pattern BLANK_LINES = Pattern.compile("\n\\s*\n");

  private SourceText() {}

  /** Scala's {@code stripMargin}, for text whose only line break is {@code \n}. */
  static String stripMargin(String text, char margin) {
    if (text.indexOf(margin) < 0) {
      return text;
    }
    char[] chars = text.toCharArray();
    int length = 0;
    for (int start = 0; start < chars.length; ) {
      int end = text.indexOf('\n', start) + 1;
      end = end == 0 ? chars.length : end;
      int first = start;
      while (first < end && chars[first] <= ' ') {
        first++;
      }
      int from = first < end && chars[first] == margin ? first + 1 : start;
      System.arraycopy(chars, from, chars, length, end - from);
      length += end - from;
      start = end;
    }
    return new String(chars, 0, length);
  }

  /** Removes comments, each with the blanks and margin before it, and then blank lines. */
  static String stripCommentsAndBlankLines(String source) {
    StringBuilder kept = new StringBuilder(source.length());
    int from = 0;
    for (int slash = source.indexOf('/'); slash >= 0; ) {
      int end = endOfComment(source, slash);
      if (end >= 0) {
        int start = slash;
        while (start > from && " |\t".indexOf(source.charAt(start - 1)) >= 0) {
          start--;
        }
        kept.append(source.substring(from, start));
        from = end;
      }
      slash = source.indexOf('/', Math.max(from, slash + 1));
    }
    return BLANK_LINES.matcher(kept.append(source.substring(from)).toString()).replaceAll("\n");
  }

  /** Negative unless a whole comment starts here. */
  private static int endOfComment(String source, int start) {
    String closer =
        source.startsWith("/*", start) ? "*/" : source.startsWith("//", start) ? "\n" : null;
    int end = closer == null ? -1 : source.indexOf(closer, start + 2);
    return closer == null || end < 0 ? -1 : end + closer.length();
  }
}
