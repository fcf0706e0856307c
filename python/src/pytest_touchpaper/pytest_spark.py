"""pytest-spark's fixtures and options, with its defaults, where it is not installed itself."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_touchpaper import cluster, kit, settings

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

DEFAULTS = {
    "spark.app.name": "pytest-spark",
    "spark.default.parallelism": "1",
    "spark.sql.shuffle.partitions": "1",
}

#: Those that a Connect server decides for itself.
LOCAL_DEFAULTS = {
    "spark.dynamicAllocation.enabled": "false",
    "spark.executor.cores": "1",
    "spark.executor.instances": "1",
    "spark.io.compression.codec": "lz4",
    "spark.rdd.compress": "false",
    "spark.shuffle.compress": "false",
    "spark.sql.catalogImplementation": "hive",
}

#: Each is an ini key, and a flag unless the suite has one of that name.
OPTIONS = {
    "spark_home": "Spark's folder, in place of SPARK_HOME.",
    "spark_connect_url": "A Spark Connect server for spark_session.",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("spark_options", "Spark settings, as key: value.", type="linelist")
    for name, description in OPTIONS.items():
        parser.addini(name, description)


def keep_values_from_paths(config: pytest.Config, arguments: list[str]) -> None:
    """Until a flag is declared, pytest takes its value for a folder of tests."""
    paths = config.known_args_namespace.file_or_dir
    for flag, value in zip(arguments, arguments[1:]):
        if flag in (f"--{name}" for name in OPTIONS) and value in paths:
            paths.remove(value)


def _option(config: pytest.Config, name: str) -> str:
    return str(config.getoption(f"touchpaper_{name}", None) or config.getini(name))


def pytest_configure(config: pytest.Config) -> None:
    home = _option(config, "spark_home")
    if home:
        python = Path(home).resolve() / "python"
        if not python.is_dir():
            raise pytest.UsageError(f"spark_home: {home} has no Spark in it")
        os.environ["SPARK_HOME"] = str(python.parent)
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        sys.path[:0] = map(str, [python, *python.glob("lib/py4j-*.zip")])


@pytest.fixture(scope="session")
def spark_session(pytestconfig: pytest.Config) -> Iterator[SparkSession]:
    """One session for the whole run, with Hive, and never reset."""
    from pyspark.sql import SparkSession

    url = _option(pytestconfig, "spark_connect_url") or os.environ.get("SPARK_REMOTE")
    place = {"spark.remote": url} if url else LOCAL_DEFAULTS
    wanted = {**DEFAULTS, **place, **settings.from_ini(pytestconfig)}
    with cluster.hiding_credentials(url) if url else contextlib.nullcontext():
        session = SparkSession.builder.config(map=wanted).getOrCreate()
    yield session
    session.stop()


@pytest.fixture(scope="session")
def spark_context(spark_session: SparkSession) -> Any:
    """The context of `spark_session`."""
    if kit.is_connect(spark_session):
        pytest.fail("There is no SparkContext over Spark Connect.", pytrace=False)
    return spark_session.sparkContext
