"""DataFrame fixtures that are built once."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pytest

from pytest_touchpaper import settings
from pytest_touchpaper.sessions import Sessions
from pytest_touchpaper.zone import utc

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

ROWS_IN_MEMORY = 10_000


class _Stored:
    """Rows kept outside Spark, whose cache would not outlast `clearCache` or a restart."""

    def __init__(self, frame: DataFrame, sessions: Sessions) -> None:
        self._schema = frame.schema
        self._files: str | None = None
        frame.cache()  # So that finding it to be large does not mean computing it twice.
        try:
            with utc():
                self._rows = frame.take(ROWS_IN_MEMORY + 1)
            if len(self._rows) > ROWS_IN_MEMORY:
                self._rows, self._files = [], sessions.scratch()
                # Parquet takes no repeated names.
                frame.toDF(*(f"c{i}" for i in range(len(self._schema)))).write.parquet(self._files)
        finally:
            frame.unpersist()

    def open(self, spark: SparkSession) -> DataFrame:
        if self._files is not None:
            return spark.read.parquet(self._files).toDF(*self._schema.names)
        with utc():
            return spark.createDataFrame(self._rows, self._schema)


def dataset(build: Callable[..., DataFrame]) -> Any:
    """Makes a fixture of a function that returns a DataFrame, and calls it once for the whole run.

    The function may take `spark` and other fixtures. Those that it is first called with decide its
    rows, so none of them may be parametrized.
    """
    names = list(inspect.signature(build).parameters)
    stored: dict[tuple[Sessions, str | None], _Stored] = {}

    @functools.wraps(build)
    def serve(request: pytest.FixtureRequest, spark: SparkSession) -> DataFrame:
        sessions = request.getfixturevalue("_touchpaper_sessions")
        place = (sessions, sessions.url)
        if place not in stored:
            with settings.applied(spark, sessions.replaced):  # Not this test's, as it is shared.
                arguments = {name: request.getfixturevalue(name) for name in names}
                stored[place] = _Stored(build(**arguments), sessions)
        return stored[place].open(spark)

    del serve.__wrapped__  # pytest would take the fixture's parameters from it.
    return pytest.fixture(serve)
