"""A database on a Spark Connect server that only one test knows, so all in it is that test's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from pytest_touchpaper.unmocked import Real

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


def _quote(identifier: str) -> str:
    return "`" + identifier.replace("`", "``") + "`"


def _literal(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _spec(path: str) -> str:
    """Turns a partition's path, such as `a=1/b=x%2Fy`, into SQL."""
    columns = (map(unquote, column.split("=", 1)) for column in path.split("/"))
    return ", ".join(f"{_quote(name)} = {_literal(value)}" for name, value in columns)


class PrivateDatabase:
    def __init__(self, spark: SparkSession) -> None:
        """Creates it, and makes it the current one."""
        self._id = f"touchpaper_{Real.unique_name()}"
        self._name = f"{_quote(spark.catalog.currentCatalog())}.{self._id}"
        spark.sql(f"CREATE DATABASE {self._name}")
        spark.sql(f"USE {self._name}")
        self._folder = spark.catalog.getDatabase(self._name).locationUri

    def drop(self, spark: SparkSession) -> None:
        """Spark deletes whatever an object points at, so those that point outside are moved."""
        if not spark.catalog.databaseExists(self._name):
            return
        for _, table, is_temporary in spark.sql(f"SHOW TABLES IN {self._name}").collect():
            if not is_temporary:
                self._point_table_back(spark, f"{self._name}.{_quote(table)}")
        if spark.catalog.getDatabase(self._name).locationUri != self._folder:
            spark.sql(f"ALTER DATABASE {self._name} SET LOCATION {_literal(self._folder)}")
        spark.sql(f"DROP DATABASE {self._name} CASCADE")

    def _point_table_back(self, spark: SparkSession, table: str) -> None:
        details = _describe(spark, table)
        if ("Type", "MANAGED") not in details:
            return
        self._point_back(spark, table, details)
        if {("Partition Provider", "Catalog"), ("# Partition Information", "")} <= details:
            for (path,) in spark.sql(f"SHOW PARTITIONS {table}").collect():
                partition = f"{table} PARTITION ({_spec(path)})"
                self._point_back(spark, partition, _describe(spark, partition))

    def _point_back(self, spark: SparkSession, target: str, details: set[Any]) -> None:
        if any(key == "Location" and "/" in path and self._id not in path for key, path in details):
            nowhere = _literal(f"{self._folder}/{Real.unique_name()}")
            spark.sql(f"ALTER TABLE {target} SET LOCATION {nowhere}")


def _describe(spark: SparkSession, target: str) -> set[Any]:
    return {row[:2] for row in spark.sql(f"DESCRIBE EXTENDED {target}").collect()}
