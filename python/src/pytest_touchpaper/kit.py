"""Reaches the Java kit: in the driver's JVM or, for Spark Connect, in a local one of its own."""

from __future__ import annotations

import contextlib
import functools
import pickle
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import pytest

from pytest_touchpaper import java
from pytest_touchpaper.zone import utc

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

TIME_ZONE = "spark.sql.session.timeZone"
#: The attribute of a failure that has its actual and its expected text, for an IDE to compare.
SIDES = "touchpaper_sides"

_FAILURES = (".AssertionError", ".AssertionFailedError")


def is_connect(spark: SparkSession) -> bool:
    return type(spark).__module__.startswith("pyspark.sql.connect")


def array(gateway: Any, java_class: Any, elements: list[Any]) -> Any:
    filled = gateway.new_array(java_class, len(elements))
    for index, element in enumerate(elements):
        filled[index] = element
    return filled


@functools.cache
def load(gateway: Any) -> Any:
    """In a class loader of its own, so that the JVM has the class path that the suite asked for."""
    lang, net = gateway.jvm.java.lang, gateway.jvm.java.net
    jars = array(gateway, net.URL, [net.URL(jar.as_uri()) for jar in java.LIB.glob("*.jar")])
    loader = net.URLClassLoader(jars, lang.ClassLoader.getSystemClassLoader())
    return loader.loadClass("dev.touchpaper.python.Kit").newInstance()


def _failure(cause: Any) -> AssertionError:
    failure = AssertionError(cause.getMessage())
    if cause.getClass().getName().endswith("AssertionFailedError") and cause.isActualDefined():
        sides = (cause.getActual(), cause.getExpected())
        setattr(failure, SIDES, [side.getStringRepresentation() for side in sides])
    return failure


@contextlib.contextmanager
def java_errors() -> Iterator[None]:
    """Raises the kit's own failures as Python's, with their messages and no Java stack."""
    __tracebackhide__ = True
    try:
        yield
    except Exception as error:
        # Py4J's name for it, and PySpark's.
        cause = getattr(error, "java_exception", None) or getattr(error, "_origin", None)
        if cause is not None and cause.getClass().getName().endswith(_FAILURES):
            raise _failure(cause) from None
        if cause is not None and _thrower(cause).startswith("dev.touchpaper.assertions."):
            raise ValueError(cause.getMessage()) from None
        raise


def _thrower(cause: Any) -> str:
    frames = (frame.getClassName() for frame in cause.getStackTrace())
    return next((name for name in frames if not name.startswith(("java.", "jdk."))), "")


class Driver:
    """A classic session's own JVM."""

    def __init__(self, spark: SparkSession) -> None:
        self.spark = spark
        self.gateway, self.session = self._connect()
        self.kit = load(self.gateway)

    def _connect(self) -> tuple[Any, Any]:
        return self.spark.sparkContext._gateway, self.spark._jsparkSession

    def to_java(self, frame: DataFrame, most_rows: int) -> Any:
        return frame._jdf

    def to_python(self, dataset: Any) -> DataFrame:
        from pyspark.sql import DataFrame

        return DataFrame(dataset, self.spark)


class StandIn(Driver):
    """A local JVM that a Connect session's rows are copied to and from."""

    def _connect(self) -> tuple[Any, Any]:
        gateway, session = _local_spark()
        session.conf().set(TIME_ZONE, self.spark.conf.get(TIME_ZONE))
        return gateway, session

    def to_java(self, frame: DataFrame, most_rows: int) -> Any:
        schema = frame.schema
        with utc():  # In another zone, an hour of each year has no naive datetime of its own.
            rows = [schema.toInternal(tuple(row)) for row in frame.limit(most_rows + 1).collect()]
        if len(rows) > most_rows:
            raise ValueError(
                f"Over Spark Connect the rows are compared on this machine, and there are more"
                f" than {most_rows}. Compare fewer, or use with_driver_row_limit."
            )
        jvm = self.gateway.jvm
        context = jvm.JavaSparkContext(self.session.sparkContext())
        batch = context.parallelize([bytearray(pickle.dumps(rows, protocol=4))], 1)
        values = jvm.SerDeUtil.toJavaArray(jvm.SerDeUtil.pythonToJava(batch, True))
        return self.session.applySchemaToPythonRDD(values.rdd(), schema.json())

    def to_python(self, dataset: Any) -> DataFrame:
        from pyspark.sql.types import _parse_datatype_json_string

        schema = _parse_datatype_json_string(dataset.schema().json())
        with utc():
            batches = dataset.javaToPython().collect()
            rows = [row for batch in batches for row in pickle.loads(batch)]
            return self.spark.createDataFrame(rows, schema)


@functools.cache
def _local_spark() -> tuple[Any, Any]:
    from pyspark.java_gateway import launch_gateway

    with pytest.MonkeyPatch.context() as patches:
        for variable in ("SPARK_REMOTE", "SPARK_CONNECT_MODE_ENABLED"):
            patches.delenv(variable, raising=False)
        gateway = launch_gateway()
    builder = gateway.jvm.org.apache.spark.sql.SparkSession.builder().master("local[1]")
    return gateway, builder.config("spark.ui.enabled", "false").getOrCreate()


def driver_of(spark: SparkSession) -> Driver:
    return StandIn(spark) if is_connect(spark) else Driver(spark)
