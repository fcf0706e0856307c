package dev.touchpaper.engine.shortcuts.sourcetext;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeFormatter;
import org.junit.jupiter.api.Test;
import scala.collection.immutable.Map$;
import scala.collection.immutable.StringOps;

class SourceTextTest {
  private static final List<String> PIECES =
      List.of("/*", "*/", "//", "/", "*", "|", " ", "\t", "\n", "\n", "x", "é", "\u000B");

  private static Stream<String> texts() {
    return texts(PIECES);
  }

  private static Stream<String> texts(List<String> pieces) {
    Random random = new Random(1);
    return Stream.generate(() ->
            random
                .ints(random.nextInt(25), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(joining()))
        .limit(20_000);
  }

  @Test
  void stripsMarginsAsScalaDoes() {
    texts()
        .forEach(text ->
            assertThat(SourceText.stripMargin(text, '|'))
                .as(text)
                .isEqualTo(new StringOps(text).stripMargin('|')));
  }

  @Test
  void listsCodeAsSparkDoes() {
    List<String> pieces =
        List.of(
            "{", "{", "}", "(", ")", ":", "\n", "\n", "\n", "\r", " ", "x", "/* c */", "/*", "*/",
            "*", "//", "$1", "\\");
    List<String> listed =
        Stream.concat(texts(pieces), Stream.of("x\n".repeat(1200)))
            .filter(text -> Listing.of(text) != null)
            .toList();

    assertThat(listed)
        .hasSizeGreaterThan(5000)
        .allSatisfy(text ->
            assertThat(Listing.of(text))
                .isEqualTo(
                    CodeFormatter.format(new CodeAndComment(text, Map$.MODULE$.empty()), -1)));
  }

  @Test
  void stripsCommentsAsSparkDoes() {
    texts()
        .forEach(text ->
            assertThat(SourceText.stripCommentsAndBlankLines(text))
                .as(text)
                .isEqualTo(CodeFormatter.stripExtraNewLinesAndComments(text)));
  }
}
