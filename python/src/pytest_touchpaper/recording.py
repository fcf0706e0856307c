"""Tells the log of accesses whose doing each stretch of a pytest run was."""

from __future__ import annotations

import os
import sys
from collections.abc import Generator
from pathlib import Path
from types import CodeType
from typing import Any

import pytest

from pytest_touchpaper import accesses, java

#: No tool has this number by convention.
MONITOR = 4


def has_own_id(item: pytest.Item) -> bool:
    """Outside pytest's root folder, tests of several files can have one id."""
    return item.config.rootpath / item.nodeid.partition("::")[0] == item.path


class Recording:
    def __init__(self, config: pytest.Config, log: Path) -> None:
        self._config = config
        self._log = log
        self._recorder = accesses.Recorder(str(log), in_worker=False)
        self._test_files: set[str] = set()
        self._running: list[pytest.Item] = []
        self._gateway: object = None
        self._monitoring: Any = getattr(sys, "monitoring", None)
        if self._monitoring is not None and self._monitoring.get_tool(MONITOR) is not None:
            self._monitoring = None
        self._recorder.start()

    @property
    def jvm_variables(self) -> dict[str, str]:
        return {accesses.LOG: str(self._log), accesses.RECORDER: accesses.__file__}

    def follow_jvm(self, patches: pytest.MonkeyPatch) -> None:
        """PySpark's first use of a JVM that it has reached is to import some packages there."""
        module: Any = sys.modules["pyspark.java_gateway"]
        java_import = module.java_import

        def start_log_first(jvm: Any, package: str) -> None:
            if jvm is not self._gateway:
                self._gateway = jvm
                try:
                    log = getattr(jvm, java.GATEWAY_LOG)
                    log.start(str(self._log), str(self._config.rootpath))
                except TypeError:  # Another process started it, without the recorder's agent.
                    self._recorder.log("use", accesses.SOCKET, "")
            java_import(jvm, package)

        patches.setattr(module, "java_import", start_log_first)

    def stop(self) -> None:
        self._recorder.stop()
        if self._monitoring is not None and self._monitoring.get_tool(MONITOR) is not None:
            self._monitoring.set_events(MONITOR, 0)
            self._monitoring.free_tool_id(MONITOR)

    @pytest.hookimpl(trylast=True)
    def pytest_sessionstart(self) -> None:
        if self._config.option.basetemp:  # pytest empties it.
            self._recorder.scratch(self._config.option.basetemp)
        self._recorder.end_stretch("configured")

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, pytest.File) and collector.path.is_file():
            self._test_files.add(str(collector.path))
            self._recorder.module(str(collector.path))
            for folder in collector.path.parents:  # Each could gain a conftest.py.
                if folder.is_relative_to(self._config.rootpath):
                    self._recorder.folder_of_modules(folder)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_finish(self) -> None:
        self._recorder.end_stretch("collected", *self._test_files)
        if self._monitoring is not None:
            start = self._monitoring.events.PY_START
            self._monitoring.use_tool_id(MONITOR, "touchpaper")
            self._monitoring.register_callback(MONITOR, start, self._function_started)
            self._monitoring.set_events(MONITOR, start)

    def _function_started(self, code: CodeType, _offset: int) -> Any:
        self._recorder.code_ran(code.co_filename)
        return self._monitoring.DISABLE

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, None, None]:
        if self._running and self._running[0].path != item.path:
            self._end_file()
        self._running.append(item)
        yield

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self) -> None:
        if self._running:
            self._end_file()

    def _end_file(self) -> None:
        file = os.fspath(self._running[0].path)
        self._recorder.module(file)
        if self._monitoring is None:  # Before Python 3.12, any module may have run.
            for module in self._recorder.modules - self._test_files:
                self._recorder.module(module)
        tests = [item.nodeid for item in self._running if has_own_id(item)]
        self._recorder.end_stretch("ran", file, *tests)
        self._running.clear()
        if self._monitoring is not None:
            self._monitoring.restart_events()
