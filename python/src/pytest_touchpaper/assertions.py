"""The Java kit's assertions, under Python's names. docs/assertions.md describes each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Union

from pytest_touchpaper import listed_rows
from pytest_touchpaper.kit import array, driver_of, is_connect, java_errors

if TYPE_CHECKING:
    from pyspark.sql import DataFrame
    from pyspark.sql.types import StructType

#: A DataFrame, a table as text, or a list of rows with the actual columns.
Rows = Union["DataFrame", str, Sequence[Any]]

_MOST_CONNECT_ROWS = 200_000
_ROWS_IN_A_MESSAGE = 10


def assert_that(actual: DataFrame) -> DataFrameAssert:
    """Starts an assertion. Options come first, and hold for every check that follows them."""
    return DataFrameAssert(actual)


def _type_name(value: object) -> str:
    """With its library, since pandas and others have a DataFrame too."""
    kind = type(value)
    library = re.sub(r"^(pyspark\.\w+|\w+).*", r"\1", kind.__module__)
    return kind.__name__ if library == "builtins" else f"{library}.{kind.__name__}"


class DataFrameAssert:
    def __init__(self, actual: DataFrame) -> None:
        if not hasattr(type(actual), "sparkSession"):
            raise TypeError(f"assert_that takes a Spark DataFrame, not {_type_name(actual)}")
        self._actual = actual
        self._driver = driver_of(actual.sparkSession)
        self._remote = is_connect(actual.sparkSession)
        self._options: list[tuple[str, tuple[Any, ...]]] = []
        self._most_rows = _MOST_CONNECT_ROWS

    def with_strict_row_order(self) -> DataFrameAssert:
        return self._option("withStrictRowOrder")

    def with_strict_nullability(self) -> DataFrameAssert:
        return self._option("withStrictNullability")

    def with_strict_zeros(self) -> DataFrameAssert:
        return self._option("withStrictZeros")

    def ignoring_column_order(self) -> DataFrameAssert:
        return self._option("ignoringColumnOrder")

    def ignoring_columns(self, *names: str) -> DataFrameAssert:
        return self._option("ignoringColumns", self._strings(names))

    def with_key_columns(self, *names: str) -> DataFrameAssert:
        return self._option("withKeyColumns", self._strings(names))

    def with_absolute_tolerance(self, tolerance: float) -> DataFrameAssert:
        return self._option("withAbsoluteTolerance", float(tolerance))

    def with_relative_tolerance(self, fraction: float) -> DataFrameAssert:
        return self._option("withRelativeTolerance", float(fraction))

    def with_time_tolerance(self, tolerance: timedelta) -> DataFrameAssert:
        nanos = tolerance // timedelta(microseconds=1) * 1000
        duration = self._driver.gateway.jvm.java.time.Duration.ofNanos(nanos)
        return self._option("withTimeTolerance", duration)

    def with_driver_row_limit(self, rows: int) -> DataFrameAssert:
        self._most_rows = rows
        return self._option("withDriverRowLimit", rows)

    def is_equal_to(self, expected: Rows) -> DataFrameAssert:
        __tracebackhide__ = True
        return self._check(self._java(self._actual), "isEqualTo", self._expected(expected))

    def is_not_equal_to(self, other: Rows) -> DataFrameAssert:
        __tracebackhide__ = True
        return self._check(self._java(self._actual), "isNotEqualTo", self._expected(other))

    def contains_rows_of(self, expected: Rows) -> DataFrameAssert:
        __tracebackhide__ = True
        return self._check(self._java(self._actual), "containsRowsOf", self._expected(expected))

    def has_schema(self, expected: StructType | str) -> DataFrameAssert:
        __tracebackhide__ = True
        if not isinstance(expected, str):
            types = self._driver.gateway.jvm.org.apache.spark.sql.types
            expected = types.DataType.fromJson(expected.json())
        return self._check(self._first(0), "hasSchema", expected)

    def has_row_count(self, expected: int) -> DataFrameAssert:
        __tracebackhide__ = True
        if self._remote:  # The server counts, and the kit words the difference.
            as_many = self._driver.session.range(self._actual.count()).toDF()
            return self._check(as_many, "hasRowCount", expected)
        return self._check(self._java(self._actual), "hasRowCount", expected)

    def is_empty(self) -> DataFrameAssert:
        __tracebackhide__ = True
        return self._check(self._first(_ROWS_IN_A_MESSAGE), "isEmpty")

    def is_not_empty(self) -> DataFrameAssert:
        __tracebackhide__ = True
        return self._check(self._first(1), "isNotEmpty")

    def _option(self, name: str, *arguments: Any) -> DataFrameAssert:
        self._options.append((name, arguments))
        return self

    def _strings(self, names: Sequence[str]) -> Any:
        gateway = self._driver.gateway
        return array(gateway, gateway.jvm.java.lang.String, list(names))

    def _java(self, frame: DataFrame) -> Any:
        return self._driver.to_java(frame, self._most_rows)

    def _first(self, rows: int) -> Any:
        """For a check that looks no further, so that Connect need not send the rest."""
        return self._driver.to_java(
            self._actual.limit(rows) if self._remote else self._actual, rows
        )

    def _expected(self, rows: Rows) -> Any:
        if isinstance(rows, str):
            return rows
        if isinstance(rows, Sequence) and not hasattr(rows, "asDict"):  # A Row is no list of them.
            return self._driver.kit.listedRows(listed_rows.to_json(rows, self._actual.schema))
        if not hasattr(type(rows), "sparkSession"):
            raise TypeError(
                "A DataFrame compares with a DataFrame, a table as text or a list of rows, not"
                f" with {_type_name(rows)}"
            )
        return self._java(rows)

    def _check(self, actual: Any, name: str, *arguments: Any) -> DataFrameAssert:
        __tracebackhide__ = True
        with java_errors():
            assertion = self._driver.kit.assertThat(actual)
            for method, given in [*self._options, (name, arguments)]:
                getattr(assertion, method)(*given)
        return self
