package dev.touchpaper.assertions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded properties of the comparison core, on plain rows. */
class ComparisonPropertiesTest {
  private static final StructType POINTS = StructType.fromDDL("x double, y double, z double");
  private static final StructType MIXED =
      StructType.fromDDL(
          "s string, d double, b binary, a array<float>, m map<string,double>, r struct<n:int>");

  private final Random random = new Random(20_240_131);

  @Test
  void toleranceAgreesWithTryingEveryPairing() {
    Comparison comparison = new Comparison().withAbsoluteTolerance(2);
    int equal = 0;
    for (int round = 0; round < 3000; round++) {
      List<Row> left = rows(1 + random.nextInt(8), i -> gridPoint());
      List<Row> right = rows(left.size() - random.nextInt(2), i -> gridPoint());
      boolean contained = canPair(left, right);
      boolean same = contained && left.size() == right.size();
      Table a = new Table(POINTS, left);
      Table b = new Table(POINTS, right);
      assertThat(comparison.containment(a, b).isEmpty()).as("%s in %s", b, a).isEqualTo(contained);
      assertThat(comparison.equality(a, b).isEmpty()).isEqualTo(same);
      assertThat(comparison.equality(b, a).isEmpty()).isEqualTo(same);
      equal += same ? 1 : 0;
    }
    assertThat(equal).as("rounds that were equal").isBetween(200, 2800);
  }

  @Test
  void shufflingIsIgnoredAndAnyChangedCellIsCaught() {
    for (int round = 0; round < 1000; round++) {
      Comparison comparison = new Comparison().withAbsoluteTolerance(round % 2 * 0.01);
      List<int[]> choices =
          Stream.generate(() -> random.ints(6, 0, 4).toArray())
              .limit(1 + round % 9)
              .collect(Collectors.toCollection(ArrayList::new));
      Table original = mixed(choices);
      Collections.shuffle(choices, random);
      assertThat(comparison.equality(original, mixed(choices))).isEmpty();

      int column = random.nextInt(6);
      choices.get(0)[column] = (choices.get(0)[column] + 1 + random.nextInt(3)) % 4;
      assertThat(comparison.equality(original, mixed(choices))).isPresent();
      assertThat(comparison.equality(mixed(choices), original)).isPresent();
    }
  }

  /** Quadratic work here would be ten billion steps, and would not finish. */
  @ParameterizedTest
  @ValueSource(strings = {"identical", "grid", "scattered"})
  void aHundredThousandRowsCompareWithATolerance(String shape) {
    List<Row> left =
        rows(
            100_000,
            i ->
                switch (shape) {
                  case "identical" -> RowFactory.create(1.0, 1.0, 1.0);
                  case "grid" -> RowFactory.create(0.0, Math.floor(i / 300.0), i % 300.0);
                  default -> RowFactory.create(random.nextDouble(), random.nextDouble(), 0.0);
                });
    List<Row> right = rows(left.size(), i -> jitter(left.get(i)));
    Collections.shuffle(right, random);
    Comparison comparison = new Comparison().withAbsoluteTolerance(0.001);
    assertThat(comparison.equality(new Table(POINTS, left), new Table(POINTS, right))).isEmpty();

    right.set(0, RowFactory.create(0.5, 0.5, 9.5));
    assertThat(comparison.equality(new Table(POINTS, left), new Table(POINTS, right)))
        .hasValueSatisfying(found -> assertThat(found.message()).contains("Missing (1)"));
  }

  private Row jitter(Row point) {
    return RowFactory.create(
        IntStream.range(0, 3)
            .mapToObj(i -> point.getDouble(i) + random.nextDouble(-9e-4, 9e-4))
            .toArray());
  }

  private Row gridPoint() {
    return RowFactory.create(random.ints(3, 0, 5).asDoubleStream().boxed().toArray());
  }

  private static List<Row> rows(int count, IntFunction<Row> row) {
    return IntStream.range(0, count).mapToObj(row).collect(Collectors.toCollection(ArrayList::new));
  }

  private static boolean canPair(List<Row> candidates, List<Row> wanted) {
    if (wanted.isEmpty()) {
      return true;
    }
    for (Row candidate : candidates) {
      List<Row> others = new ArrayList<>(candidates);
      others.remove(candidate);
      if (IntStream.range(0, 3)
              .allMatch(i -> Math.abs(candidate.getDouble(i) - wanted.get(0).getDouble(i)) <= 2)
          && canPair(others, wanted.subList(1, wanted.size()))) {
        return true;
      }
    }
    return false;
  }

  /** Builds each cell afresh from one of four values that are easily confused. */
  private static Table mixed(List<int[]> choices) {
    return new Table(
        MIXED,
        rows(
            choices.size(),
            row -> {
              Object[][] values = {
                {null, "", "null", " "},
                {null, Double.NaN, 0.0, Double.POSITIVE_INFINITY},
                {null, new byte[0], new byte[1], new byte[2]},
                {null, List.of(), List.of(1f, Float.NaN), List.of(Float.NaN, 1f)},
                {null, Map.of("a", 1.0), Map.of("b", 1.0), Map.of("a", 1.5)},
                {null, RowFactory.create((Object) null), RowFactory.create(0), RowFactory.create(1)}
              };
              return RowFactory.create(
                  IntStream.range(0, 6).mapToObj(i -> values[i][choices.get(row)[i]]).toArray());
            }));
  }
}
