"""The Java kit's test data. docs/test-data.md describes the formats."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from pytest_touchpaper.kit import driver_of, java_errors

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession


def table(spark: SparkSession, text: str) -> DataFrame:
    """A DataFrame from a table with a typed header."""
    return _build(spark, "table", text)


def read_csv(
    spark: SparkSession, file: str | os.PathLike[str], schema: str, **options: str
) -> DataFrame:
    """A DataFrame from a CSV file. A bad value is an error, and never a null."""
    return _read(spark, "csv", file, schema, options)


def read_json(
    spark: SparkSession, file: str | os.PathLike[str], schema: str, **options: str
) -> DataFrame:
    """A DataFrame from a file of JSON objects. A bad value is an error, and never a null."""
    return _read(spark, "json", file, schema, options)


def read_parquet(spark: SparkSession, path: str | os.PathLike[str]) -> DataFrame:
    """A DataFrame from a Parquet file or folder. A corrupt file is an error."""
    return _build(spark, "parquet", os.path.abspath(path))


def _read(
    spark: SparkSession,
    kind: str,
    file: str | os.PathLike[str],
    schema: str,
    options: dict[str, str],
) -> DataFrame:
    __tracebackhide__ = True
    for name, text in {"schema": schema, **options}.items():
        if not isinstance(text, str):
            raise ValueError(f"'{name}' must be a string, not {type(text).__name__}")
    return _build(spark, kind, os.path.abspath(file), schema, options)


def _build(spark: SparkSession, kind: str, *arguments: Any) -> DataFrame:
    __tracebackhide__ = True
    driver = driver_of(spark)
    with java_errors():
        return driver.to_python(getattr(driver.kit, kind)(driver.session, *arguments))
