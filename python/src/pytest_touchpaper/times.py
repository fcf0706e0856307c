"""How long each test took, kept in pytest's cache for balancing later runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping

import pytest

from pytest_touchpaper import java

#: A change of format takes a new key. With no record, tests are only balanced less well.
KEY = "touchpaper/times-1"

#: The keyword of a test that `--changed` skips. Its time says nothing of a run's.
UNAFFECTED = "touchpaper_unaffected"


def scope_of(test: str) -> str:
    """A test's class or module. Its parameters may have any text in them."""
    path, _, names = function_of(test).partition("::")
    return "::".join([path, *names.split("::")[:-1]])


def function_of(test: str) -> str:
    """A test without its parameters, which may be secrets."""
    path, separator, names = test.partition("::")
    return path + separator + names.partition("[")[0]


def by_scope(millis: Mapping[str, int]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for test, time in millis.items():
        totals[scope_of(test)] += time
    return totals


def recall(config: pytest.Config) -> dict[str, int] | None:
    """Milliseconds by function; empty for a suite that ran without Spark, None for a new one."""
    if not config.pluginmanager.has_plugin("cacheprovider"):
        return None
    cache = getattr(config, "cache", None)
    if cache is None:  # pytest-xdist asks for its number of workers before there is one.
        if config.getoption("cacheclear"):
            return None
        cache = pytest.Cache.for_config(config, _ispytest=True)
    millis = cache.get(KEY, None)
    if not isinstance(millis, dict) or not all(isinstance(n, int) for n in millis.values()):
        return None
    totals: Counter[str] = Counter()
    for test, time in millis.items():  # Version 0.1.0 kept each case apart.
        totals[function_of(test)] += time
    return totals


class RecordedTimes:
    def __init__(self, config: pytest.Config, used_spark: Callable[[], bool]) -> None:
        self._config = config
        self._used_spark = used_spark
        self._millis: Counter[str] = Counter()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if UNAFFECTED not in report.keywords:
            self._millis[function_of(report.nodeid)] += round(report.duration * 1000)

    def pytest_unconfigure(self, config: pytest.Config) -> None:
        file = config.getoption("touchpaper_save_timings")
        if file and self._millis:
            lines = (str(part) for entry in by_scope(self._millis).items() for part in entry)
            java.ask("save-timings", str(config.invocation_params.dir / file), lines=lines)
        cache = getattr(config, "cache", None)
        if cache is None or not self._millis:
            return
        if self._used_spark():
            cache.set(KEY, {**self._still_there(), **self._millis})
        elif config.getoption("numprocesses", None) and recall(config) is None:
            cache.set(KEY, {})

    def _still_there(self) -> dict[str, int]:
        earlier = recall(self._config) or {}
        files = {test.partition("::")[0] for test in earlier}
        gone = {file for file in files if not (self._config.rootpath / file).exists()}
        return {test: time for test, time in earlier.items() if test.partition("::")[0] not in gone}
