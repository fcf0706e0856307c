"""Spark settings, from the ini file and from markers."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


def from_ini(config: pytest.Config) -> dict[str, str]:
    settings = {}
    for line in config.getini("spark_options"):
        parts = re.fullmatch(r"([^\s:=]+)\s*[:=]\s*(.*)", line.strip(), re.DOTALL)
        if parts is None:
            raise pytest.UsageError(f"spark_options: write 'key: value', not {line!r}")
        settings[parts[1]] = parts[2]
    return settings


def from_markers(test: pytest.Item) -> dict[str, str]:
    """A function's beat its class's, and those its module's."""
    settings: dict[str, str] = {}
    for marker in reversed(list(test.iter_markers("spark_settings"))):
        if marker.kwargs or len(marker.args) != 1 or not isinstance(marker.args[0], Mapping):
            pytest.fail('spark_settings takes one dict, as in {"key": "value"}', pytrace=False)
        settings.update({key: _text(value) for key, value in marker.args[0].items()})
    return settings


def _text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _own_value(spark: SparkSession, key: str) -> str | None:
    value: str | None = spark.conf.get(key, None)
    return value


@contextlib.contextmanager
def applied(
    spark: SparkSession, settings: Mapping[str, str | None]
) -> Iterator[dict[str, str | None]]:
    """Sets them on a running session, and yields what they replace. None unsets one."""
    before = {key: _own_value(spark, key) for key in settings}
    changed = {key: value for key, value in settings.items() if value != before[key]}
    for key in changed:
        if not spark.conf.isModifiable(key):
            pytest.fail(
                f"The setting {key} cannot apply: Spark reads it as it starts, and this session"
                " was started by the suite's own code or by a Connect server. Set it there.",
                pytrace=False,
            )
    replaced = {key: before[key] for key in changed}
    try:
        _set(spark, changed)
        yield replaced
    finally:
        if is_live(spark):
            _set(spark, replaced)


def _set(spark: SparkSession, settings: Mapping[str, str | None]) -> None:
    for key, value in settings.items():
        if value is None:
            spark.conf.unset(key)
        else:
            spark.conf.set(key, value)


def is_live(spark: SparkSession) -> bool:
    context = spark.__dict__.get("_sc")
    return not spark.is_stopped if context is None else context._jsc is not None
