package dev.touchpaper.engine.shortcuts.compileonce;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.xbean.asm9.ClassReader;

/**
 * A UDF's generated code quotes the name of its lambda's class, for error messages, and that name
 * is different in every JVM. A compilation is filed without these names, and gets the present ones
 * put into its string constants.
 */
final class LambdaNames {
  private static final Pattern NAME = Pattern.compile("\\$\\$Lambda(\\$\\d+)?/0x\\p{XDigit}+");
  private static final int UTF8_CONSTANT = 1;

  private LambdaNames() {}

  /** The distinct names in a source, in order. */
  static List<String> in(String source) {
    return source.contains("$$Lambda")
        ? NAME.matcher(source).results().map(MatchResult::group).distinct().toList()
        : List.of();
  }

  /** The source with each name replaced by its place in that order. */
  static String numbered(String source) {
    List<String> names = in(source);
    return names.isEmpty()
        ? source
        : NAME.matcher(source).replaceAll(name -> "\0" + names.indexOf(name.group()));
  }

  /** Edits the constant pool in place of rewriting the class, so that methods keep their sizes. */
  static byte[] rename(byte[] classFile, List<String> from, List<String> to) throws IOException {
    ClassReader reader = new ClassReader(classFile);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    int copied = 0;
    for (int i = 1; i < reader.getItemCount(); i++) {
      int start = reader.getItem(i);
      if (start > 0 && classFile[start - 1] == UTF8_CONSTANT) {
        int end = start + Short.BYTES + reader.readUnsignedShort(start);
        String text =
            new DataInputStream(new ByteArrayInputStream(classFile, start, end - start)).readUTF();
        if (text.contains("$$Lambda")) {
          out.write(classFile, copied, start - copied);
          out.writeUTF(
              NAME.matcher(text)
                  .replaceAll(name -> Matcher.quoteReplacement(renamed(name.group(), from, to))));
          copied = end;
        }
      }
    }
    out.write(classFile, copied, classFile.length - copied);
    return bytes.toByteArray();
  }

  private static String renamed(String name, List<String> from, List<String> to) {
    return from.contains(name) ? to.get(from.indexOf(name)) : name;
  }
}
