"""A DataFrame's rows, kept outside Spark, whose cache would not outlast a restart."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pytest_touchpaper import kit, settings
from pytest_touchpaper.zone import utc

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

ROWS_IN_MEMORY = 10_000

#: Spark 3 would refuse a date from before the Gregorian calendar.
ANY_DATE = {f"spark.sql.parquet.{of}RebaseModeInWrite": "CORRECTED" for of in ("datetime", "int96")}


class Stored:
    def __init__(self, frame: DataFrame, scratch: Callable[[], str]) -> None:
        self._schema = frame.schema
        self._files: str | None = None
        was_cached = frame.storageLevel.useMemory or frame.storageLevel.useDisk
        if not was_cached:
            frame.cache()  # So that finding it to be large does not mean computing it twice.
        try:
            with utc():
                self._rows = frame.take(ROWS_IN_MEMORY + 1)
            if len(self._rows) > ROWS_IN_MEMORY:
                self._rows, self._files = [], scratch()
                self._write(frame, self._files)
        finally:
            if not was_cached:
                frame.unpersist()

    def _write(self, frame: DataFrame, files: str) -> None:
        # Parquet takes no repeated names.
        numbered = frame.toDF(*(f"c{i}" for i in range(len(self._schema))))
        self._schema_in_files = numbered.schema
        # Spark reads one file in order, and several by their size.
        positioned = numbered.selectExpr("*", "monotonically_increasing_id() AS position")
        ordered = positioned.repartition(1).sortWithinPartitions("position").drop("position")
        with settings.applied(frame.sparkSession, ANY_DATE):
            ordered.write.option("maxRecordsPerFile", 0).parquet(files)

    def open(self, spark: SparkSession) -> DataFrame:
        if self._files is None:
            with utc():
                return spark.createDataFrame(self._rows, self._schema)
        frame = spark.read.schema(self._schema_in_files).parquet(self._files)
        if frame.schema != self._schema_in_files:  # To Spark, anything in a file may be null.
            frame = self._with_nullability(frame, spark)
        return frame.toDF(*self._schema.names)

    def _with_nullability(self, frame: DataFrame, spark: SparkSession) -> DataFrame:
        from pyspark.sql import DataFrame

        if kit.is_connect(spark):
            return frame.mapInArrow(lambda batches: batches, self._schema_in_files)
        session, rows = spark._jsparkSession, frame._jdf.queryExecution().toRdd()
        schema = spark._jvm.org.apache.spark.sql.types.DataType.fromJson(
            self._schema_in_files.json()
        )
        return DataFrame(session.internalCreateDataFrame(rows, schema, False), spark)
