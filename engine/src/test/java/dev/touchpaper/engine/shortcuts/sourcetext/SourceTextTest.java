package dev.touchpaper.engine.shortcuts.sourcetext;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeFormatter;
import org.junit.jupiter.api.Test;
import scala.collection.immutable.StringOps;

class SourceTextTest {
  private static final List<String> PIECES =
      List.of("/*", "*/", "//", "/", "*", "|", " ", "\t", "\n", "\n", "x", "é", "\u000B");

  private static Stream<String> texts() {
    Random random = new Random(1);
    return Stream.generate(() ->
            random
                .ints(random.nextInt(25), 0, PIECES.size())
                .mapToObj(PIECES::get)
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
  void stripsCommentsAsSparkDoes() {
    texts()
        .forEach(text ->
            assertThat(SourceText.stripCommentsAndBlankLines(text))
                .as(text)
                .isEqualTo(CodeFormatter.stripExtraNewLinesAndComments(text)));
  }
}
