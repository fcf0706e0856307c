package dev.touchpaper.engine.shortcuts.sourcetext;

import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Self;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.jspecify.annotations.Nullable;

/** Where code generation calls them. */
public final class SourceTextHooks {
  private static final String CODEGEN = "org.apache.spark.sql.catalyst.expressions.codegen.";

  private SourceTextHooks() {}

  @Instead(CODEGEN + "Block#toString()")
  public static @Nullable String text(@Self Block block) {
    String code = block.code();
    // Scala versions disagree on whether these end a line.
    if (block._marginChar().isEmpty() || code.indexOf('\r') >= 0 || code.indexOf('\f') >= 0) {
      return null;
    }
    return SourceText.stripMargin(code, (Character) block._marginChar().get()).trim();
  }

  @Instead(CODEGEN + "CodeFormatter$#stripExtraNewLinesAndComments")
  public static String withoutComments(@Arg(0) String source) {
    Shortcut.SOURCE_TEXT.ran();
    return SourceText.stripCommentsAndBlankLines(source);
  }
}
