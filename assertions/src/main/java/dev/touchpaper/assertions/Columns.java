package dev.touchpaper.assertions;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns that take part in a comparison, in the order in which they are compared. */
record Columns(Selection actual, Selection expected) {

  /** Some columns of one side, by position, since names may repeat. */
  record Selection(StructType source, List<Integer> positions) {
    List<StructField> fields() {
      return positions.stream().map(position -> source.fields()[position]).toList();
    }

    StructType schema() {
      return new StructType(fields().toArray(StructField[]::new));
    }

    static Selection all(StructType schema) {
      return without(schema, Set.of());
    }

    List<String> names() {
      return fields().stream().map(StructField::name).toList();
    }

    private static Selection without(StructType schema, Set<String> ignored) {
      return new Selection(
          schema,
          IntStream.range(0, schema.size())
              .filter(position -> !ignored.contains(schema.fields()[position].name()))
              .boxed()
              .toList());
    }

    private Selection orderedLike(List<String> names) {
      Comparator<Integer> order =
          Comparator.comparingInt(position -> names.indexOf(source.fields()[position].name()));
      return new Selection(source, positions.stream().sorted(order).toList());
    }
  }

  static Columns pair(
      StructType actualSchema, StructType expectedSchema, Set<String> ignored, boolean anyOrder) {
    List<String> actualNames = List.of(actualSchema.fieldNames());
    List<String> expectedNames = List.of(expectedSchema.fieldNames());
    for (String name : ignored) {
      if (!actualNames.contains(name) && !expectedNames.contains(name)) {
        throw new IllegalArgumentException(
            "Cannot ignore '%s': neither side has it. The columns are %s."
                .formatted(name, actualNames));
      }
    }
    Selection actual = Selection.without(actualSchema, ignored);
    Selection expected = Selection.without(expectedSchema, ignored);
    return anyOrder
        ? new Columns(actual.orderedLike(expectedNames), expected.orderedLike(expectedNames))
        : new Columns(actual, expected);
  }

  List<Integer> positionsOf(Set<String> keys) {
    List<String> names = expected.names();
    for (String key : keys) {
      if (Collections.frequency(names, key) != 1) {
        throw new IllegalArgumentException(
            "The key '%s' must name exactly one of the compared columns, %s."
                .formatted(key, names));
      }
    }
    return keys.stream().map(names::indexOf).toList();
  }

  Optional<Difference> difference(boolean strictNullability) {
    return new SchemaComparison(strictNullability).compare(actual.fields(), expected.fields());
  }
}
