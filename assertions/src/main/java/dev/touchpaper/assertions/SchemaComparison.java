package dev.touchpaper.assertions;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Compares two lists of fields, and names the path of each difference. */
final class SchemaComparison {
  private final boolean strictNullability;
  private final List<String> facts = new ArrayList<>();

  SchemaComparison(boolean strictNullability) {
    this.strictNullability = strictNullability;
  }

  Optional<Difference> compare(List<StructField> actual, List<StructField> expected) {
    compareFields("", actual, expected);
    return facts.isEmpty()
        ? Optional.empty()
        : Optional.of(FailureMessage.schemas(facts, describe(actual), describe(expected)));
  }

  private void compareFields(String prefix, List<StructField> actual, List<StructField> expected) {
    List<StructField> unexpected = new ArrayList<>(actual);
    boolean reordered = false;
    boolean missing = false;
    for (StructField wanted : expected) {
      String path = prefix + wanted.name();
      int position = names(unexpected).indexOf(wanted.name());
      if (position < 0) {
        missing = true;
        facts.add("%s: missing (%s)".formatted(path, wanted.dataType().simpleString()));
      } else {
        reordered |= position > 0;
        StructField found = unexpected.remove(position);
        compareNullability(path, found.nullable(), wanted.nullable());
        boolean asDeclared = Schemas.contains(wanted.dataType(), Schemas::hasLength);
        compareTypes(
            path, asDeclared ? Schemas.declaredType(found) : found.dataType(), wanted.dataType());
      }
    }
    for (StructField field : unexpected) {
      facts.add(
          "%s%s: unexpected (%s)".formatted(prefix, field.name(), field.dataType().simpleString()));
    }
    if (reordered && !missing && unexpected.isEmpty()) {
      facts.add("expected the order %s%s".formatted(prefix, names(expected)));
      facts.add("but the order was  %s%s".formatted(prefix, names(actual)));
    }
  }

  private void compareTypes(String path, DataType actual, DataType expected) {
    if (actual instanceof StructType found && expected instanceof StructType wanted) {
      compareFields(path + ".", List.of(found.fields()), List.of(wanted.fields()));
    } else if (actual instanceof ArrayType found && expected instanceof ArrayType wanted) {
      compareNullability(path + ".element", found.containsNull(), wanted.containsNull());
      compareTypes(path + ".element", found.elementType(), wanted.elementType());
    } else if (actual instanceof MapType found && expected instanceof MapType wanted) {
      compareTypes(path + ".key", found.keyType(), wanted.keyType());
      compareNullability(path + ".value", found.valueContainsNull(), wanted.valueContainsNull());
      compareTypes(path + ".value", found.valueType(), wanted.valueType());
    } else if (!actual.equals(expected)) {
      facts.add(Text.mismatch(path, expected.simpleString(), actual.simpleString()));
    }
  }

  private void compareNullability(String path, boolean actual, boolean expected) {
    if (strictNullability && actual != expected) {
      facts.add(Text.mismatch(path, nullability(expected), nullability(actual)));
    }
  }

  private List<String> describe(List<StructField> fields) {
    return fields.stream()
        .map(field ->
            (field.name() + ": " + field.dataType().catalogString())
                + (strictNullability ? " " + nullability(field.nullable()) : ""))
        .toList();
  }

  private static String nullability(boolean nullable) {
    return nullable ? "nullable" : "not null";
  }

  private static List<String> names(List<StructField> fields) {
    return fields.stream().map(StructField::name).toList();
  }
}
