package dev.touchpaper.engine.shortcuts.casetable;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.text.BreakIterator;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.Since;
import dev.touchpaper.engine.support.SelfCheck;
import org.jspecify.annotations.Nullable;

/** Asks ICU to title-case only the code points that can change. */
public final class CaseTableHooks {
  private CaseTableHooks() {}

  @Since("4.0")
  @Redirect(
      value = "org.apache.spark.sql.catalyst.util.CollationAwareUTF8String$1#<init>",
      call =
          "com.ibm.icu.lang.UCharacter#toTitleCase(Ljava/lang/String;Lcom/ibm/icu/text/BreakIterator;)")
  public static String titleCase(String codePoint, @Nullable BreakIterator words) {
    if (UCharacter.hasBinaryProperty(codePoint.codePointAt(0), UProperty.CASE_SENSITIVE)) {
      Shortcut.CASE_TABLE.ran();
      return UCharacter.toTitleCase(codePoint, words);
    }
    if (SelfCheck.ON) {
      SelfCheck.compare(
          Shortcut.CASE_TABLE, "a title case", UCharacter.toTitleCase(codePoint, words), codePoint);
    }
    return codePoint;
  }
}
