"""Puts the engine into the JVM that PySpark launches, or finds a warm one in its place."""

from __future__ import annotations

import subprocess
import sys
from typing import Any

import pytest

from pytest_touchpaper import debugger, java, lookups, shortcuts
from pytest_touchpaper.options import Options
from pytest_touchpaper.unmocked import Real

JVM_FLAGS = "SPARK_SUBMIT_OPTS"
#: The file that PySpark waits for, with the gateway's port and secret.
CONNECTION = "_PYSPARK_DRIVER_CONN_INFO_PATH"


def _quoted(flag: str) -> str:
    return '"' + flag.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _answers(process: subprocess.Popen[bytes], connection: str) -> bool:
    """PySpark would look only ten times a second."""
    while process.poll() is None and not Real.exists(connection):
        Real.sleep(0.004)
    return Real.exists(connection)


class Launcher:
    def __init__(self, options: Options, project: str, patches: pytest.MonkeyPatch) -> None:
        self._options = options
        self._project = project
        self._patches = patches
        self._launched = False
        self._on_daemon = False
        #: For the JVM, beside the options.
        self.variables: dict[str, str] = {}
        self.flags: list[str] = []

    def install(self) -> None:
        # A client that has only Spark Connect has no such module.
        if "pyspark.java_gateway" in sys.modules:
            self._patches.setattr(sys.modules["pyspark.java_gateway"], "Popen", self._launch)

    def _launch(self, submit: list[str], **how: Any) -> subprocess.Popen[bytes]:
        if not self._launched:
            self._launched = True
            shortcuts.install(self._options, self._patches)
        environment = how["env"]
        debugging = debugger.variables()
        environment.update({**self._options.variables, **self.variables, **debugging})
        environment[JVM_FLAGS] = " ".join(
            [
                _quoted(f"-javaagent:{java.ENGINE}"),
                *map(_quoted, self.flags),
                _quoted(f"-Ddev.touchpaper.project={self._project}"),
                environment.get(JVM_FLAGS, ""),
            ]
        )
        # A report, and a run under one of the commands, are about a JVM from its start. No later
        # run could use one that calls this debugger.
        needs_own = "report" in self._options.values or java.is_under_command() or debugging
        if self._options.daemon is not False and not needs_own and Real.is_posix:
            when = "always" if self._options.daemon else "outside-ci"
            claim = java.program("dev.touchpaper.python.WarmGateway", when, self._project, *submit)
            try:
                process = Real.Popen(claim, **how)
                self._on_daemon = _answers(process, environment[CONNECTION])
            except OSError:  # There is no Java, which Spark will say.
                self._on_daemon = False
            if self._on_daemon:
                return process

        process = Real.Popen(submit, **how)
        _answers(process, environment[CONNECTION])
        return process

    def summary(self) -> str | None:
        """What the engine did, or None if this run has started no Spark."""
        if not self._launched:
            return None
        from py4j.protocol import Py4JError
        from pyspark import SparkContext

        if SparkContext._jvm is None:
            return None
        try:
            notices = getattr(SparkContext._jvm, "dev.touchpaper.core.status.Notices")
            line = str(notices.description())
        except (Py4JError, TypeError, OSError):
            return "the JVM has ended, or is older than the Java 17 that the engine needs"
        if not line:
            return None
        line = line.replace("python-calls=0", f"python-calls={lookups.saved}")
        return line + ("; its JVM stays warm" if self._on_daemon else "")
