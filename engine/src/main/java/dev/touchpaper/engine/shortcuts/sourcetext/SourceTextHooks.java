package dev.touchpaper.engine.shortcuts.sourcetext;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.hook.WithoutContext;
import dev.touchpaper.engine.support.SelfCheck;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.jspecify.annotations.Nullable;

/** Where code generation calls them. */
public final class SourceTextHooks {
  private static final String CODEGEN = "org.apache.spark.sql.catalyst.expressions.codegen.";
  private static final String TEXT = CODEGEN + "Block#toString()";
  private static final String STRIP = CODEGEN + "CodeFormatter$#stripExtraNewLinesAndComments";
  private static final String FORMAT = CODEGEN + "CodeFormatter$#format(";

  private SourceTextHooks() {}

  @WithoutContext
  @Instead(TEXT)
  public static @Nullable String text(@Self Block block) {
    return SelfCheck.ON ? null : textOf(block);
  }

  @WithoutContext
  @After(TEXT)
  public static String checkText(String sparks, @Self Block block) {
    String text = SelfCheck.ON ? textOf(block) : null;
    if (text != null) {
      SelfCheck.compare(Shortcut.SOURCE_TEXT, "a block of code", sparks, text);
    }
    return sparks;
  }

  private static @Nullable String textOf(Block block) {
    String code = block.code();
    // Scala versions disagree on whether these end a line.
    if (block._marginChar().isEmpty() || code.indexOf('\r') >= 0 || code.indexOf('\f') >= 0) {
      return null;
    }
    return SourceText.stripMargin(code, (Character) block._marginChar().get()).trim();
  }

  @WithoutContext
  @Instead(STRIP)
  public static @Nullable String withoutComments(@Arg(0) String source) {
    Shortcut.SOURCE_TEXT.ran();
    return SelfCheck.ON ? null : SourceText.stripCommentsAndBlankLines(source);
  }

  @WithoutContext
  @After(STRIP)
  public static String checkWithoutComments(String sparks, @Arg(0) String source) {
    if (SelfCheck.ON) {
      SelfCheck.compare(
          Shortcut.SOURCE_TEXT, "the code", sparks, SourceText.stripCommentsAndBlankLines(source));
    }
    return sparks;
  }

  @WithoutContext
  @Instead(FORMAT)
  public static @Nullable String listing(@Arg(0) CodeAndComment code, @Arg(1) int maxLines) {
    return SelfCheck.ON ? null : listingOf(code, maxLines);
  }

  @WithoutContext
  @After(FORMAT)
  public static String checkListing(
      String sparks, @Arg(0) CodeAndComment code, @Arg(1) int maxLines) {
    String listing = SelfCheck.ON ? listingOf(code, maxLines) : null;
    if (listing != null) {
      SelfCheck.compare(Shortcut.SOURCE_TEXT, "the code's listing", sparks, listing);
    }
    return sparks;
  }

  private static @Nullable String listingOf(CodeAndComment code, int maxLines) {
    return maxLines < 0 && code.comment().isEmpty() ? Listing.of(code.body()) : null;
  }
}
