"""The process's one Spark, lent to each test and put back as it was."""

from __future__ import annotations

import contextlib
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_touchpaper import cluster, kit, settings
from pytest_touchpaper.options import OPTIONS
from pytest_touchpaper.private_database import PrivateDatabase
from pytest_touchpaper.unmocked import Real
from pytest_touchpaper.zone import utc

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

#: The Java kit decides the rest of a session's defaults.
PYTHON_WORKERS_ZONE = {"spark.executorEnv.TZ": "UTC"}

#: What spark-submit reads as it starts the JVM.
JVM_SETTING = re.compile(r"spark\.(driver\.(memory|extra\w+)|jars(\..*)?)")


class Sessions:
    def __init__(self, config: pytest.Config, folders: pytest.TempPathFactory) -> None:
        self._root = config.rootpath
        self._options = config.stash[OPTIONS].values
        self._ini = settings.from_ini(config)
        self._folders = folders
        self._running: SparkSession | None = None
        self._started_with: dict[str, str] = {}
        self._on_cluster: list[str] = []
        #: What the current test's markers have replaced.
        self.replaced: dict[str, str | None] = {}
        #: The cluster that the current test is on.
        self.url: str | None = None

    @contextlib.contextmanager
    def lend(self, end_to_end: bool, marked: dict[str, str]) -> Iterator[SparkSession]:
        self.url = self._options.get("cluster") if end_to_end else None
        with contextlib.ExitStack() as undo:
            if self.url is not None:
                cluster.require_reachable(self.url)
                marked.pop("spark.master", None)
            if self.url is not None and cluster.is_connect_url(self.url):
                spark = undo.enter_context(self._connect(self.url))
                shared = {kit.TIME_ZONE: "UTC", **self._ini}
            else:
                spark, shared = self._classic(end_to_end, marked)
                undo.callback(kit.Driver(spark).kit.checkpoint(spark._jsparkSession).restore)
            for key, value in shared.items():
                if spark.conf.isModifiable(key):
                    spark.conf.set(key, value)
            self.replaced = dict(undo.enter_context(settings.applied(spark, marked)))
            undo.callback(self.replaced.clear)
            undo.enter_context(utc())
            yield spark

    def _classic(
        self, end_to_end: bool, marked: dict[str, str]
    ) -> tuple[SparkSession, dict[str, str]]:
        """Returns the session, and the settings that it still needs. It takes up static markers."""
        from pyspark import SparkConf, SparkContext
        from pyspark.sql import SparkSession

        for key in filter(JVM_SETTING.fullmatch, marked):
            pytest.fail(f"{key} is the JVM's, so it belongs in spark_options.", pytrace=False)
        for_jvm = [(key, value) for key, value in self._ini.items() if JVM_SETTING.fullmatch(key)]
        SparkContext._ensure_initialized(conf=SparkConf().setAll(for_jvm))
        java_kit = kit.load(SparkContext._gateway)
        defaults = java_kit.defaults(end_to_end, self._options.get("profile"))
        wanted = {**defaults, **PYTHON_WORKERS_ZONE, **self._ini}
        ours = self._running is not None and settings.is_live(self._running)
        if SparkContext._active_spark_context is not None and not ours:
            return SparkSession.builder.getOrCreate(), wanted  # The suite's own, and still in use.

        wanted.update({k: marked.pop(k) for k in list(marked) if java_kit.isReadAtStart(k)})
        if self.url is not None:
            wanted["spark.master"] = self.url
        if not ours or wanted != self._started_with:
            self.stop()
            self._running, self._started_with = self._start(java_kit, wanted), wanted
        spark: Any = self._running
        SparkSession._instantiatedSession = SparkSession._activeSession = spark
        java_class = spark._jvm.org.apache.spark.sql.SparkSession
        java_class.setDefaultSession(spark._jsparkSession)
        java_class.setActiveSession(spark._jsparkSession)
        return spark, {}

    def _start(self, java_kit: Any, wanted: dict[str, str]) -> SparkSession:
        __tracebackhide__ = True  # pytest would print the settings, which may hold credentials.
        from pyspark.sql import SparkSession

        # Spark would keep these in the project's folder, where they would outlast the run.
        private: dict[str, str] = {}
        if not java_kit.projectHasMetastore():
            private.update(java_kit.privateMetastore(wanted))
            if self.url is None or "scratch" in self._options:
                private["spark.sql.warehouse.dir"] = self.scratch()
        cluster.starting_for_fixture.set()
        try:
            spark = SparkSession.builder.config(map={**private, **wanted}).getOrCreate()
        finally:
            cluster.starting_for_fixture.clear()
        if self.url is not None:
            cluster.ship_to_context(spark.sparkContext, self._root)
        return spark

    @contextlib.contextmanager
    def _connect(self, url: str) -> Iterator[SparkSession]:
        """A new session is clean, and with a database of its own so are its tables."""
        __tracebackhide__ = True  # pytest would print the URL.
        from pyspark.sql import SparkSession

        self.stop()  # PySpark's functions serve one kind of session at a time.
        with contextlib.ExitStack() as undo:
            patches = undo.enter_context(pytest.MonkeyPatch.context())
            patches.setenv("SPARK_CONNECT_MODE_ENABLED", "1")
            patches.setenv("SPARK_REMOTE", url)
            with cluster.hiding_credentials(url):
                spark = SparkSession.builder.remote(url).create()
                undo.callback(lambda: settings.is_live(spark) and spark.stop())
                cluster.ship_to_server(spark, self._root)
                database = PrivateDatabase(spark)
            try:
                yield spark
            finally:
                with cluster.hiding_credentials(url):
                    if not settings.is_live(spark):
                        spark = SparkSession.builder.remote(url).create()
                    for stream in spark.streams.active:
                        stream.stop()
                    database.drop(spark)

    def scratch(self) -> str:
        """A new location that the current test's executors can reach."""
        if self.url is None:
            return "file:" + (self._folders.mktemp("spark") / "files").as_posix()
        if "scratch" not in self._options:
            pytest.fail(
                "Files on a cluster need a location that it shares with this machine. Give"
                " --touchpaper-scratch, for instance an s3a:// or hdfs:// URI or a shared mount.",
                pytrace=False,
            )
        root = self._options["scratch"].rstrip("/")
        if not re.match(r"[A-Za-z][\w+.-]+:", root):
            root = "file:" + Path(root).absolute().as_posix()
        self._on_cluster.append(f"{root}/touchpaper-{Real.unique_name()}")
        return self._on_cluster[-1]

    def close(self) -> None:
        """Over Connect there is no file system, so a remote store is left to its own expiry."""
        for location in self._on_cluster:
            if location.startswith("file:"):
                shutil.rmtree(location.removeprefix("file:"), ignore_errors=True)
            elif self._running is not None and settings.is_live(self._running):
                path = self._running._jvm.org.apache.hadoop.fs.Path(location)
                path.getFileSystem(self._running._jsc.hadoopConfiguration()).delete(path, True)
        self.stop()

    def stop(self) -> None:
        if self._running is not None and settings.is_live(self._running):
            self._running.stop()
        self._running = None
