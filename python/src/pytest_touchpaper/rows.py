"""The `python-rows` shortcut. The engine's `pythonrows` package says why no result changes."""

from __future__ import annotations

import datetime
import decimal
import functools
import sys
from collections.abc import Iterable
from typing import Any

import pytest

from pytest_touchpaper.unmocked import Real

_PLAIN_TYPES = {
    *(type(None), bool, int, float, str, bytes, bytearray, decimal.Decimal),
    *(datetime.date, datetime.datetime, datetime.time, datetime.timedelta),
}

#: With any of these a worker may fail, or do more than pass the rows on.
_WORKER_SETTINGS = (
    "spark.executor.pyspark.memory",
    "spark.python.daemon.module",
    "spark.python.worker.module",
)


def read_lists_in_the_jvm(patches: pytest.MonkeyPatch) -> None:
    from py4j.java_gateway import JavaClass
    from pyspark.serializers import CPickleSerializer
    from pyspark.sql.session import SparkSession
    from pyspark.sql.types import Row

    create = SparkSession._createFromLocal

    def is_plain(value: Any) -> bool:
        kind = type(value)
        if kind is dict:
            return all(map(is_plain, value.items()))
        return kind in _PLAIN_TYPES or (kind in (tuple, list, Row) and all(map(is_plain, value)))

    def create_from_local(session: Any, data: Iterable[Any], schema: Any) -> tuple[Any, Any]:
        rows = list(data)
        rdd, struct = create(session, rows, schema)
        pickled = type(session._sc._unbatched_serializer) is CPickleSerializer
        # A row, whatever its class, becomes a tuple before it is pickled.
        plain = all(is_plain(tuple(row) if isinstance(row, tuple) else row) for row in rows)
        hooks = getattr(session._jvm, "dev.touchpaper.engine.shortcuts.pythonrows.RowHooks")
        if pickled and plain and isinstance(hooks, JavaClass) and _has_stock_workers(session._sc):
            rebatched = rdd._pickled()
            if rebatched is not rdd:
                hooks.passThrough(rebatched._jrdd)
            return rebatched, struct
        return rdd, struct

    patches.setattr(SparkSession, "_createFromLocal", create_from_local)


@functools.lru_cache(maxsize=1)
def _has_stock_workers(context: Any) -> bool:
    return (
        not context.profiler_collector
        and not any(map(context._conf.contains, _WORKER_SETTINGS))
        and _is_this_version(context.pythonExec)
    )


@functools.cache
def _is_this_version(python: str) -> bool:
    """A job fails if the workers' Python is missing, or is another version than the driver's."""
    if python == sys.executable:
        return True
    try:
        answer = Real.run([python, "-S", "-c", "import sys; print(sys.version_info[:2])"])
    except OSError:
        return False
    return answer.stdout.strip() == str(sys.version_info[:2])
