package dev.touchpaper.engine.shortcuts.compileonce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.touchpaper.core.settings.Shortcut;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.codehaus.janino.ClassBodyEvaluator;
import org.codehaus.janino.SimpleCompiler;
import org.junit.jupiter.api.Test;

class RememberingEvaluatorTest {
  /** Makes each test's source one that no cache has seen. */
  private final String salt = "/* " + UUID.randomUUID() + " */";

  private static ClassLoader loaderWith(int tax, String priceType) throws Exception {
    SimpleCompiler compiler = new SimpleCompiler();
    compiler.cook(
        "package shop; public class Item { public static final int TAX = %d; public static %s price() { return 5; } }"
            .formatted(tax, priceType));
    return compiler.getClassLoader();
  }

  private Object evaluate(String expression, ClassLoader loader) throws Exception {
    RememberingEvaluator evaluator = new RememberingEvaluator();
    evaluator.setParentClassLoader(loader);
    evaluator.setClassName("generated.Code");
    evaluator.recallOrCook(
        "generated.java", salt + "public static Object run() { return " + expression + "; }");
    return evaluator.getClazz().getMethod("run").invoke(null);
  }

  private void assertRecalls(boolean expected, String expression, ClassLoader loader, Object result)
      throws Exception {
    long before = Shortcut.COMPILE_ONCE.runs();
    assertThat(evaluate(expression, loader)).isEqualTo(result);
    assertThat(Shortcut.COMPILE_ONCE.runs() > before).isEqualTo(expected);
  }

  @Test
  void anEqualClassInAnotherLoaderIsNotCompiledAgainstAgain() throws Exception {
    assertRecalls(false, "shop.Item.price()", loaderWith(1, "int"), 5);
    assertRecalls(true, "shop.Item.price()", loaderWith(1, "int"), 5);
  }

  private int lineOfFrame(boolean withLineNumbers) throws Exception {
    RememberingEvaluator evaluator = new RememberingEvaluator();
    evaluator.setClassName("generated.Code");
    if (withLineNumbers) {
      evaluator.setDebuggingInformation(true, true, false);
    }
    evaluator.recallOrCook(
        "generated.java",
        salt
            + "\n\npublic static int run() {"
            + " return new Error().getStackTrace()[0].getLineNumber(); }");
    return (int) evaluator.getClazz().getMethod("run").invoke(null);
  }

  @Test
  void codeWithLineNumbersIsKeptApartFromCodeWithout() throws Exception {
    assertThat(lineOfFrame(false)).isNegative();
    assertThat(lineOfFrame(true)).isEqualTo(3);
    long before = Shortcut.COMPILE_ONCE.runs();

    assertThat(lineOfFrame(true)).isEqualTo(3);
    assertThat(lineOfFrame(false)).isNegative();
    assertThat(Shortcut.COMPILE_ONCE.runs()).isEqualTo(before + 2);
  }

  @Test
  void aChangedSignatureIsNoticed() throws Exception {
    assertRecalls(false, "shop.Item.price()", loaderWith(1, "int"), 5);
    assertRecalls(false, "shop.Item.price()", loaderWith(1, "long"), 5L);
  }

  @Test
  void aChangedConstantIsNoticed() throws Exception {
    assertRecalls(false, "shop.Item.TAX", loaderWith(1, "int"), 1);
    assertRecalls(false, "shop.Item.TAX", loaderWith(2, "int"), 2);
  }

  @Test
  void aClassThatIsGoneFailsAndOneThatAppearsIsFound() throws Exception {
    ClassLoader without = getClass().getClassLoader();

    assertThatThrownBy(() -> evaluate("shop.Item.price()", without)).hasMessageContaining("shop");
    assertRecalls(false, "shop.Item.price()", loaderWith(1, "int"), 5);
    assertThatThrownBy(() -> evaluate("shop.Item.price()", without)).hasMessageContaining("shop");
  }

  @Test
  void aLambdasNameIsThatOfThisJvm() throws Exception {
    ClassLoader loader = getClass().getClassLoader();

    assertRecalls(
        false,
        "\"é Udf$$Lambda$7/0x00a1 and Udf$$Lambda$8/0x00b2\"",
        loader,
        "é Udf$$Lambda$7/0x00a1 and Udf$$Lambda$8/0x00b2");
    assertRecalls(
        true,
        "\"é Udf$$Lambda$8/0x00b2 and Udf$$Lambda$1234/0xffff\"",
        loader,
        "é Udf$$Lambda$8/0x00b2 and Udf$$Lambda$1234/0xffff");
  }

  @Test
  void everyDamagedByteIsNoticed() throws IOException {
    byte[] bytes =
        new Compilation(Map.of("A", new byte[9]), List.of(new Dependency("B", List.of("C"), "D")))
            .toBytes(List.of());

    assertThat(Compilation.fromBytes(bytes, List.of()).classFiles()).containsKey("A");
    for (int i = 0; i < bytes.length; i++) {
      byte[] flipped = bytes.clone();
      flipped[i] ^= 1;
      byte[] cut = Arrays.copyOf(bytes, i);
      assertThatThrownBy(() -> Compilation.fromBytes(flipped, List.of()))
          .isInstanceOf(IOException.class);
      assertThatThrownBy(() -> Compilation.fromBytes(cut, List.of()))
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void theSelfCheckHeedsWhatMethodsDoAndNotTheirOrder() throws Exception {
    String first = "String a() { return \"a\"; }";
    String second = "String b() { return \"b\"; }";

    assertThat(comparable(first + second))
        .isEqualTo(comparable(second + first))
        .isNotEqualTo(comparable(first + second.replace("\"b\"", "\"c\"")));
  }

  private static Object comparable(String source) throws Exception {
    ClassBodyEvaluator janino = new ClassBodyEvaluator();
    janino.setDebuggingInformation(false, false, false);
    janino.cook(source);
    return RememberingEvaluator.comparable(janino.getBytecodes());
  }
}
