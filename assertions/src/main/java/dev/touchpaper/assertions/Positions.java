package dev.touchpaper.assertions;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Addresses columns and fields by position, since users' names may repeat or hold anything. */
final class Positions {
  private Positions() {}

  static String name(int position) {
    return "c" + position;
  }

  static Dataset<Row> rename(Dataset<Row> dataset) {
    String[] names = new String[dataset.schema().size()];
    Arrays.setAll(names, Positions::name);
    return dataset.toDF(names);
  }

  /** A struct of the columns. */
  static Column tuple(List<Column> columns) {
    return columns.isEmpty()
        ? functions.struct(functions.lit(0).as(name(0)))
        : functions.struct(
            IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).as(name(i)))
                .toArray(Column[]::new));
  }

  /** A struct of what the function makes of each field, or null where the struct is null. */
  static Column mapFields(
      Column struct, StructType type, BiFunction<Column, DataType, Column> function) {
    StructType renamed = new StructType();
    for (int i = 0; i < type.size(); i++) {
      renamed = renamed.add(name(i), type.fields()[i].dataType());
    }
    Column fields = struct.cast(renamed);
    return functions.when(
        struct.isNotNull(),
        tuple(
            Stream.of(renamed.fields())
                .map(field -> function.apply(fields.getField(field.name()), field.dataType()))
                .toList()));
  }
}
