"""Moves sessions to a master or a Spark Connect server, with the project's modules."""

from __future__ import annotations

import atexit
import contextlib
import functools
import os
import shutil
import sys
import tempfile
import threading
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_touchpaper import java
from pytest_touchpaper.unmocked import Real

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

ANSWER_SECONDS = 60

#: Set while the `spark` fixture starts a session, whose master it has picked itself.
starting_for_fixture = threading.Event()


def is_connect_url(url: str) -> bool:
    return url.startswith("sc://")


@functools.cache
def _obstacle(url: str) -> str | None:
    """Kept, so that a cluster that is down costs one wait."""
    try:
        java.ask("check-cluster", lines=[url])
    except pytest.UsageError as error:
        return str(error)
    return None


def require_reachable(url: str) -> None:
    obstacle = _obstacle(url)
    if obstacle is not None:
        pytest.fail(obstacle, pytrace=False)


@contextlib.contextmanager
def hiding_credentials(url: str) -> Iterator[None]:
    """Reports a failure without its traceback, where pytest would print calls' arguments."""
    try:
        yield
    except Exception as error:
        reason = f"{type(error).__name__}: {error}"
        message = "\n".join(java.ask("explain-cluster", lines=[url, reason]))
        raise pytest.fail.Exception(message, pytrace=False) from None


def _modules(root: Path) -> Iterator[tuple[Path, Path]]:
    """The .py files that can be imported from under the root, with their import paths."""
    for entry in dict.fromkeys(Path(each).resolve() for each in sys.path):
        installed = {"site-packages", "lib-dynload"} & set(entry.parts)
        if not entry.is_relative_to(root) or installed or (entry / "os.py").exists():
            continue
        for folder, subfolders, files in os.walk(entry):
            subfolders[:] = [
                name
                for name in subfolders
                if name.isidentifier() and not Path(folder, name, "pyvenv.cfg").exists()
            ]
            for file in (Path(folder, name) for name in files if name.endswith(".py")):
                yield file, file.relative_to(entry)


@functools.cache
def _pack(root: Path, search_path: tuple[str, ...]) -> str:
    folder = tempfile.mkdtemp(prefix="touchpaper")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    archive = os.path.join(folder, "touchpaper-modules.zip")
    first_of_each = {name: file for file, name in reversed(list(_modules(root.resolve())))}
    with zipfile.ZipFile(archive, "w", strict_timestamps=False) as packed:
        # Python finds a package with no __init__.py in a zip only by its folder's entry.
        for package in {parent for name in first_of_each for parent in name.parents} - {Path()}:
            packed.writestr(f"{package.as_posix()}/", "")
        for name, file in first_of_each.items():
            packed.write(file, name)
    return archive


def ship_to_context(context: Any, root: Path) -> None:
    context.addPyFile(_pack(root, tuple(sys.path)))
    # Spark would wait for ever for an executor.
    count, ended = context._jsc.parallelize([0], 1).count, threading.Event()

    def run_job() -> None:
        try:
            count()
        finally:
            ended.set()

    Real.start_thread(run_job, ())
    if not ended.wait(ANSWER_SECONDS):
        context.stop()
        pytest.fail(
            f"No executor ran a task within {ANSWER_SECONDS} seconds: has the cluster a worker"
            " with free cores and memory?",
            pytrace=False,
        )


def ship_to_server(spark: SparkSession, root: Path) -> None:
    if not spark.__dict__.get("_touchpaper_has_modules"):
        spark.addArtifacts(_pack(root, tuple(sys.path)), pyfile=True)
        spark._touchpaper_has_modules = True


def move_own_sessions(url: str, root: Path, patches: pytest.MonkeyPatch) -> None:
    """Overrides the master of every session that the suite's own code starts."""
    import pyspark.sql

    if is_connect_url(url):
        get_or_create = pyspark.sql.SparkSession.Builder.getOrCreate

        def connect(builder: Any) -> Any:
            classic = getattr(getattr(pyspark, "SparkContext", None), "_active_spark_context", None)
            if starting_for_fixture.is_set() or classic is not None:
                return get_or_create(builder)
            require_reachable(url)
            builder._options.pop("spark.master", None)
            with hiding_credentials(url):
                session = get_or_create(builder.remote(url))
                ship_to_server(session, root)
            return session

        patches.setattr(pyspark.sql.SparkSession.Builder, "getOrCreate", connect)
    else:
        start = pyspark.SparkContext._do_init

        def start_on_cluster(context: Any, master: str | None, *more: Any, **named: Any) -> None:
            if starting_for_fixture.is_set():
                start(context, master, *more, **named)
            else:
                require_reachable(url)
                start(context, url, *more, **named)
                ship_to_context(context, root)

        patches.setattr(pyspark.SparkContext, "_do_init", start_on_cluster)
