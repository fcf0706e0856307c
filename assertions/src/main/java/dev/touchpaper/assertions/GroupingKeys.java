package dev.touchpaper.assertions;

import static org.apache.spark.sql.functions.array_sort;
import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.map_entries;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.transform;
import static org.apache.spark.sql.functions.when;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CalendarIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/**
 * {@link Values}, in Spark: expressions that group together just the cells that it holds equal. The
 * exception is variants, which are grouped by their JSON, so that a date meets its own text.
 */
final class GroupingKeys {
  private final boolean strictZeros;

  GroupingKeys(boolean strictZeros) {
    this.strictZeros = strictZeros;
  }

  Column of(Column cell, DataType type) {
    if (type instanceof StructType struct) {
      return Positions.mapFields(cell, struct, this::of);
    } else if (type instanceof ArrayType array) {
      return transform(cell, (Column element) -> of(element, array.elementType()));
    } else if (type instanceof MapType map) {
      return array_sort(of(map_entries(cell), StoredForm.entriesOf(map)));
    } else if (type instanceof UserDefinedType<?> userType) {
      return of(functions.unwrap_udt(cell), userType.sqlType());
    } else if (type instanceof DoubleType || type instanceof FloatType) {
      // Grouping merges the zeros, and their text does not.
      return strictZeros
          ? cell.cast("string")
          : when(cell.equalTo(0), functions.abs(cell)).otherwise(cell);
    } else if (type instanceof StringType) {
      // Bytes have no collation.
      return cell.cast("binary");
    } else if (type instanceof CalendarIntervalType) {
      return cell.cast("string");
    } else if (Spark4Types.isVariant(type)) {
      return functions.to_json(cell);
    } else if (Spark4Types.isSpatial(type)) {
      return Positions.tuple(
          List.of(call_function("st_asbinary", cell), call_function("st_srid", cell)));
    }
    return cell;
  }
}
