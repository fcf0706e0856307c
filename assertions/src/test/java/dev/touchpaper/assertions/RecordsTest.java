package dev.touchpaper.assertions;

import static dev.touchpaper.assertions.LocalSpark.SPARK;
import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RecordsTest {
  private enum Size {
    SMALL
  }

  private record Line(Size size, BigDecimal price) {}

  private record Basket(
      long id, Optional<LocalDate> paid, List<Line> lines, Map<String, int[]> codes) {}

  private record Chain(Chain next) {}

  private record Opaque(Object value) {}

  @Test
  void componentsBecomeColumnsAtAnyDepth() {
    Line line = new Line(Size.SMALL, new BigDecimal("1.50"));
    assertThatDataset(
            TestData.records(
                SPARK,
                new Basket(1, Optional.empty(), List.of(line), Map.of("a", new int[] {7})),
                new Basket(2, Optional.of(LocalDate.of(2024, 1, 31)), null, Map.of())))
        .isEqualTo(
            """
            | id: long | paid: date | lines: array<struct<size:string,price:decimal(38,18)>> | codes: map<string,array<int>> |
            | 1        | null       | [{size: SMALL, price: 1.5}]                            | {a: [7]}                      |
            | 2        | 2024-01-31 | null                                                   | {}                            |
            """);
  }

  @Test
  void whatSparkCannotHoldIsNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.records(SPARK, Chain.class, List.of()))
        .withMessageContaining("Chain.next is recursive");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.records(SPARK, new Opaque(1)))
        .withMessageContaining("Opaque.value holds a java.lang.Object");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.records(SPARK, new Line(Size.SMALL, new BigDecimal("1e-19"))))
        .withMessageContainingAll("Line.price", "1E-19");
  }
}
