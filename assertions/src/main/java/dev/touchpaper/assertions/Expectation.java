package dev.touchpaper.assertions;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** Compares a Dataset with any of the forms in which a test may give the rows that it expects. */
final class Expectation<T> {
  private final Dataset<T> actual;
  private final Comparison comparison;
  private final Goal goal;
  private final SparkSession spark;
  private final Class<?> elementClass;
  private final StructType encoded;

  Expectation(Dataset<T> actual, Comparison comparison, Goal goal) {
    this.actual = actual;
    this.comparison = comparison;
    this.goal = goal;
    spark = actual.sparkSession();
    elementClass =
        MethodType.methodType(actual.encoder().clsTag().runtimeClass()).wrap().returnType();
    encoded = actual.encoder().schema();
  }

  @SuppressWarnings("unchecked") // The encoder rejects elements of another type.
  Optional<Difference> differenceFrom(Object expected) {
    if (expected instanceof Dataset<?> dataset) {
      return comparison.compare(actual.toDF(), dataset.toDF(), goal);
    } else if (expected instanceof String text) {
      Table table = Table.parse(text, TestData.zoneOf(spark));
      return ofTable(new Table(Schemas.withStrings(table.schema()), table.rows()));
    } else if (expected instanceof List<?> elements) {
      return ofList((List<T>) elements);
    } else if (expected instanceof scala.collection.Seq<?>) {
      List<Object> elements = new ArrayList<>();
      ScalaCollections.forEach(expected, elements::add);
      return ofList((List<T>) elements);
    } else if (expected instanceof JavaRDDLike<?, ?> rdd) {
      return ofRdd((JavaRDDLike<T, ?>) rdd);
    }
    throw new IllegalArgumentException(
        "A Dataset compares with a Dataset, a table as text, a List, a Seq or a Java RDD, not with "
            + (expected == null ? "null" : expected.getClass().getName()));
  }

  private Optional<Difference> ofTable(Table table) {
    return comparison.compare(actual.toDF(), table, goal);
  }

  private Optional<Difference> ofList(List<T> elements) {
    if (!needsEncoder()
        || !elements.stream().allMatch(e -> e == null || elementClass.isInstance(e))) {
      List<Row> rows = elements.stream().map(this::asRow).toList();
      return comparison.compare(actual.toDF(), rows, goal);
    }
    // The encoder alone knows every class, so it is passed over only where it would lose something.
    Coercion coercion = new Coercion(true);
    List<Row> rows = new ArrayList<>();
    if (canRound() || Schemas.contains(encoded, Schemas::isText)) {
      elements.forEach(element -> rows.add(toRow(rows.size() + 1, element, coercion)));
    }
    return coercion.wouldBeRounded()
        ? ofTable(new Table(namedLikeActual(), rows))
        : ofEncoded(spark.createDataset(elements, actual.encoder()));
  }

  /** Anything but a record is the one column's value, and so is a record of a user's type. */
  private Row asRow(@Nullable Object element) {
    if (element instanceof Row row) {
      return row;
    }
    boolean isOfUserType =
        actual.schema().size() == 1
            && actual.schema().fields()[0].dataType() instanceof UserDefinedType;
    return CaseClasses.isRecord(element) && !isOfUserType
        ? CaseClasses.toRow((scala.Product) requireNonNull(element))
        : RowFactory.create(new Object[] {element});
  }

  private Optional<Difference> ofRdd(JavaRDDLike<T, ?> rdd) {
    boolean ofRows = elementClass == Row.class;
    if (ofRows || canRound()) {
      int limit = comparison.driverRowLimit(actual.schema());
      List<T> first = rdd.take(limit + 1);
      if (first.size() <= limit) {
        return ofList(first);
      }
      Coercion coercion = new Coercion(!ofRows);
      Iterator<T> elements = rdd.toLocalIterator();
      for (int number = 1; elements.hasNext(); number++) {
        toRow(number, elements.next(), coercion);
      }
      Optional<IllegalArgumentException> flaw = coercion.flaw();
      if (flaw.isPresent() && (ofRows || coercion.wouldBeRounded())) {
        throw LargeComparison.refusal(limit, flaw.get());
      }
    }
    return ofEncoded(spark.createDataset(rdd.rdd(), actual.encoder()));
  }

  private Optional<Difference> ofEncoded(Dataset<T> elements) {
    return comparison.compare(actual.toDF(), elements.toDF(namedLikeActual().fieldNames()), goal);
  }

  /** Spark calls the column of plain values "value", a name that the test never chose. */
  private StructType namedLikeActual() {
    if (encoded.size() != 1 || actual.schema().size() != 1) {
      return encoded;
    }
    StructField only = encoded.fields()[0];
    return new StructType().add(actual.columns()[0], only.dataType(), only.nullable());
  }

  /** An element that is not a struct of the columns is taken for the value of each. */
  private Row toRow(int number, @Nullable T element, Coercion coercion) {
    List<@Nullable Object> cells =
        coercion
            .members(element, encoded)
            .orElseGet(() -> Collections.nCopies(encoded.size(), element));
    return coercion.row(number, cells, encoded);
  }

  /** Rows and the JDK's own values need none, unless it serializes them to bytes. */
  private boolean needsEncoder() {
    boolean isPlainValue =
        elementClass.getPackageName().matches("java\\.(lang|math|sql|time)")
            && !Schemas.contains(encoded, BinaryType.class::isInstance);
    return elementClass != Row.class && !isPlainValue;
  }

  private boolean canRound() {
    return Schemas.contains(
        encoded, type -> type.typeName().matches("(decimal|date|time|interval ).*"));
  }
}
