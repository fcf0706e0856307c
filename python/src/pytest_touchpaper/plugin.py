"""pytest's entry point: reads the options, sets the other parts up, and prints the summary."""

from __future__ import annotations

import importlib.util
import os
from collections.abc import Generator, Sequence
from typing import Any

import pytest

from pytest_touchpaper import (
    changed,
    cluster,
    fixtures,
    java,
    kit,
    markers,
    options,
    precedence,
    pytest_spark,
    report,
    shake,
    shards,
    watch,
)
from pytest_touchpaper.imports import when_imported
from pytest_touchpaper.launch import Launcher
from pytest_touchpaper.options import OPTIONS, Options
from pytest_touchpaper.times import RecordedTimes

LAUNCHER = pytest.StashKey[Launcher]()
CHANGED = pytest.StashKey[changed.Changed]()


def pytest_addoption(parser: pytest.Parser, pluginmanager: pytest.PytestPluginManager) -> None:
    options.declare(parser)
    for part in (fixtures, markers, shake, shards, watch):
        pluginmanager.register(part)
    if importlib.util.find_spec("pytest_spark") is None or pluginmanager.is_blocked("spark"):
        pluginmanager.register(pytest_spark)
    precedence.repeat_earlier_fixtures(pluginmanager, ("spark", "spark_session", "spark_context"))


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None, None, None]:
    _set_up(early_config, args)  # Now, since a conftest.py may start Spark as it is imported.
    stands_in = early_config.pluginmanager.is_registered(pytest_spark)
    if stands_in:
        pytest_spark.keep_values_from_paths(early_config, args)
    yield
    # Only now is it known whether the suite or another plugin has taken these names.
    add = parser.getgroup("touchpaper").addoption
    if _is_free("--shard", parser):
        add("--shard", dest="touchpaper_shard", metavar="I/N", help="For --touchpaper-shard.")
    if _is_free("--shake", parser):
        add("--shake", dest="touchpaper_shake", action="store_true", help="For --touchpaper-shake.")
    for name in ("changed", "watch"):
        if _is_free(f"--{name}", parser):
            key, flag = f"touchpaper_{name}", f"--touchpaper-{name}"
            add(f"--{name}", dest=key, action="store_const", const="true", help=f"For {flag}.")
    for name, description in pytest_spark.OPTIONS.items():
        if stands_in and _is_free(f"--{name}", parser):
            add(f"--{name}", dest=f"touchpaper_{name}", help=description)


def _is_free(flag: str, parser: pytest.Parser) -> bool:
    try:
        return flag in parser.parse_known_and_unknown_args([flag])[1]
    except pytest.UsageError:  # It wants a value.
        return False


def _set_up(config: pytest.Config, arguments: Sequence[str]) -> None:
    chosen = config.stash[OPTIONS] = Options.read(config)
    if chosen.values:
        java.ask("check-options", variables=chosen.variables)
    patches = pytest.MonkeyPatch()
    config.add_cleanup(patches.undo)
    launcher = config.stash[LAUNCHER] = Launcher(chosen, str(config.rootpath), patches)

    recorder = _record(config, chosen.values["report"]) if "report" in chosen.values else None
    if recorder is not None:
        launcher.variables["TOUCHPAPER_WORKER"] = recorder.worker

    def patch_pyspark() -> None:
        if chosen.enabled:
            launcher.install()
        if recorder is not None:
            recorder.watch_calls(patches)
        if "cluster" in chosen.values:
            cluster.move_own_sessions(chosen.values["cluster"], config.rootpath, patches)

    config.add_cleanup(when_imported("pyspark", patch_pyspark))

    # Whether the short flags are this plugin's is known only once the conftests have loaded.
    may_select = watch.is_watched(config, arguments) or "--changed" in arguments
    if chosen.enabled and (may_select or chosen.values.get("changed") == "true"):
        config.stash[CHANGED] = changed.prepare(config, launcher, patches)
    else:
        watch.stand_by(config)


def _record(config: pytest.Config, folder: str) -> report.Recorder:
    if "PYTEST_XDIST_WORKER" not in os.environ and not java.is_under_command():
        config.pluginmanager.register(report.Report(folder))
    recorder = report.Recorder(folder, config.rootpath)
    config.pluginmanager.register(recorder)
    return recorder


def pytest_configure(config: pytest.Config) -> None:
    if OPTIONS not in config.stash:  # A conftest.py has named the plugin.
        _set_up(config, config.invocation_params.args)
    by_flag = config.getoption("touchpaper_changed") or config.getoption("touchpaper_watch")
    is_asked = by_flag or config.stash[OPTIONS].values.get("changed") == "true"
    if CHANGED in config.stash and is_asked:
        config.pluginmanager.register(config.stash[CHANGED])
        config.pluginmanager.register(config.stash[CHANGED].recording)
    summary = Summary(config)
    config.pluginmanager.register(summary)
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(RecordedTimes(config, lambda: bool(summary.lines)))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    """PyCharm shows a diff of whatever a failed `==` has passed to this hook."""
    sides = getattr(call.excinfo.value, kit.SIDES, None) if call.excinfo else None
    if isinstance(sides, list):
        actual, expected = sides
        item.ihook.pytest_assertrepr_compare(
            config=item.config, op="==", left=actual, right=expected
        )


@pytest.hookimpl(optionalhook=True, tryfirst=True)
def pytest_xdist_auto_num_workers(config: pytest.Config) -> int | None:
    from pytest_touchpaper import parallel

    return parallel.worker_count(config)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config: pytest.Config, log: Any) -> Any:
    from pytest_touchpaper import parallel

    return parallel.scheduler(config, log)


class Summary:
    """One line that says what the engine did, here or in pytest-xdist's workers."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self.lines: set[str] = set()

    def pytest_sessionfinish(self) -> None:
        line = self._config.stash[LAUNCHER].summary()
        if line is not None:
            self.lines.add(line)
        getattr(self._config, "workeroutput", {})["touchpaper"] = list(self.lines)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self.lines.update(getattr(node, "workeroutput", {}).get("touchpaper", []))

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for line in sorted(self.lines):
            terminalreporter.write_line(f"Touchpaper: {line}")
