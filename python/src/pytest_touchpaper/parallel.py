"""pytest-xdist's defaults for a suite whose workers each pay for a JVM and its fixtures."""

from __future__ import annotations

import importlib.util
import os
import statistics
import sys
from typing import Any

import pytest
from xdist.scheduler import LoadScopeScheduling

from pytest_touchpaper import java, precedence, times
from pytest_touchpaper.options import OPTIONS

#: What a suite that has never run is taken to be: enough for any machine.
UNKNOWN_WORK = [60_000] * 64


def _applies(config: pytest.Config, hook: Any) -> bool:
    return (
        config.stash[OPTIONS].enabled
        and precedence.is_left_to_xdist(hook)
        # A stand-in for the module, such as a mock, has no spec to find.
        and ("pyspark" in sys.modules or importlib.util.find_spec("pyspark") is not None)
        and times.recall(config) != {}
    )


def worker_count(config: pytest.Config) -> int | None:
    chosen = config.option.numprocesses != "auto" or "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ
    if chosen or not _applies(config, config.hook.pytest_xdist_auto_num_workers):
        return None
    work = times.by_scope(times.recall(config) or {}).values() or UNKNOWN_WORK
    return int(java.ask("workers", lines=map(str, work))[0])


def scheduler(config: pytest.Config, log: Any) -> Any:
    # xdist has filled in its default by now, so look at what the user typed.
    typed = config.known_args_namespace
    chosen = typed.dist != "no" or typed.distload or config.option.dist != "load"
    if chosen or not _applies(config, config.hook.pytest_xdist_make_scheduler):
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
                scope: sum(self._millis.get(f, typical) for f in set(map(times.function_of, tests)))
                for scope, tests in self.workqueue.items()
            }
            for scope in sorted(work, key=work.__getitem__, reverse=True):
                self.workqueue.move_to_end(scope)
        super()._assign_work_unit(node)
