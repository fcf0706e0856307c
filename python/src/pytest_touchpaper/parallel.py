"""pytest-xdist's defaults for a suite whose workers each pay for a JVM and its fixtures."""

from __future__ import annotations

import importlib.util
import os
import statistics
from typing import Any

import pytest
from xdist.scheduler import LoadScopeScheduling

from pytest_touchpaper import java, times
from pytest_touchpaper.options import OPTIONS

#: What a suite that has never run is taken to be: enough for any machine.
UNKNOWN_WORK = [60_000] * 64


def _applies(config: pytest.Config) -> bool:
    return (
        config.stash[OPTIONS].enabled
        and importlib.util.find_spec("pyspark") is not None
        and times.recall(config) != {}
    )


def worker_count(config: pytest.Config) -> int | None:
    if not _applies(config) or "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ:
        return None
    work = times.by_scope(times.recall(config) or {}).values() or UNKNOWN_WORK
    return int(java.ask("workers", lines=map(str, work))[0])


def scheduler(config: pytest.Config, log: Any) -> Any:
    # xdist has filled in its default by now, so look at what the user typed.
    typed = config.known_args_namespace
    if typed.dist != "no" or typed.distload or not _applies(config):
        return None
    return LongestScopeFirst(config, log)


class LongestScopeFirst(LoadScopeScheduling):  # type: ignore[misc]
    def __init__(self, config: pytest.Config, log: Any) -> None:
        super().__init__(config, log)
        self._millis = times.recall(config) or {}
        self._sorted = False

    def _split_scope(self, nodeid: str) -> str:
        return times.scope_of(nodeid)

    def _assign_work_unit(self, node: Any) -> None:
        if not self._sorted:
            self._sorted = True
            typical = statistics.median(self._millis.values() or [1])
            work = {
                scope: sum(self._millis.get(test, typical) for test in tests)
                for scope, tests in self.workqueue.items()
            }
            for scope in sorted(work, key=work.__getitem__, reverse=True):
                self.workqueue.move_to_end(scope)
        super()._assign_work_unit(node)
