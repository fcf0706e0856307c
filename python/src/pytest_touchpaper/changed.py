"""`--changed`: skips a file's tests if they passed and nothing that they used has changed."""

from __future__ import annotations

import functools
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Generator
from pathlib import Path
from typing import Any, Literal

import pytest

from pytest_touchpaper import java, times, watch
from pytest_touchpaper.imports import when_imported
from pytest_touchpaper.launch import Launcher
from pytest_touchpaper.options import OPTIONS
from pytest_touchpaper.recording import Recording, has_own_id
from pytest_touchpaper.unmocked import Real

#: The options that pick tests.
SELECTING = re.compile("file_or_dir|keyword|markexpr|deselect|ignore.*|touchpaper_shard")

#: Those that say where tests run or what is reported. Any other may change a verdict.
INERT = re.compile(
    "touchpaper_(changed|watch|cache.*|report|verbose|.*daemon|.*timings)|verbose|xmlpath|color"
    "|quiet|junitprefix|numprocesses|maxprocesses|dist|distload|tx|maxfail|tbstyle|basetemp"
    "|durations.*|no_header|no_summary|showlocals|disable_warnings|lf|failedfirst|cov_.*|no_cov.*"
    "|reportchars"
)

#: With these, earlier runs decide which tests there are, or no test is run.
NEED_COLLECTION = ("lf", "stepwise", "collectonly", "showfixtures", "numprocesses", "tx")

SHARED = "touchpaper_changed"


def _text(value: object) -> str:
    """An object's text may have its address in it."""
    return re.sub(" at 0x[0-9a-f]+", "", repr(value))


def prepare(config: pytest.Config, launcher: Launcher, patches: pytest.MonkeyPatch) -> Changed:
    """Starts to record, here and in any JVM that PySpark launches."""
    selector = java.Selector(config.rootpath, config.stash[OPTIONS].variables)
    watch.stand_by(config, selector)
    changed = Changed(config, selector)
    config.add_cleanup(changed.close)
    launcher.variables.update(changed.recording.jvm_variables)
    launcher.flags += [f"-javaagent:{java.DAEMON}", f"-Ddev.touchpaper.briefAgent={java.DAEMON}"]
    follow_jvm = functools.partial(changed.recording.follow_jvm, patches)
    config.add_cleanup(when_imported("pyspark.java_gateway", follow_jvm))
    return changed


class Changed:
    """Under pytest-xdist each worker skips and logs, and the controller keeps the records."""

    def __init__(self, config: pytest.Config, selector: java.Selector) -> None:
        self._config = config
        self._selector = selector
        self._start = str(Real.micros() // 1000)
        selector.send("packages", *watch.site_folders())  # It works as the conftests load.
        self._shared: list[str] = []
        self._notes: list[str] = []
        self._reason = ""
        self._outcomes: dict[str, str] = {}
        self._unfinished: set[str] = set()
        self._collected: list[str] = []
        self._is_collected = True
        self._is_sound = True
        self._logs = Path(tempfile.mkdtemp(prefix="touchpaper"))
        self.recording = Recording(config, self._logs / "log")

    def close(self) -> None:
        self.recording.stop()
        self._selector.close()
        shutil.rmtree(self._logs, ignore_errors=True)

    def _begin(self) -> list[str]:
        """Returns what tells this run from another, which xdist's workers are given."""
        if not self._shared:
            packages = self._selector.receive()
            self._shared = getattr(self._config, "workerinput", {}).get(SHARED) or [
                self._start,
                *self._selector.ask("setup", *packages, *self._settings()),
                self._selection(),
                str(self._logs),
            ]
            self._selector.ask("begin", *self._shared)
        return self._shared

    def _settings(self) -> list[str]:
        options = sorted(vars(self._config.option).items())
        ini = self._config.inipath
        return [
            f"{sys.implementation.cache_tag} {tuple(sys.version_info)} {sys.flags}",
            str(self._config.invocation_params.dir),
            repr(ini.read_bytes() if ini else None),
            *(
                f"{name}={_text(value)}"
                for name, value in options
                if not SELECTING.fullmatch(name) and not INERT.fullmatch(name)
            ),
        ]

    def _selection(self) -> str:
        options = sorted(vars(self._config.option).items())
        chosen = repr([(name, value) for name, value in options if SELECTING.fullmatch(name)])
        return chosen.replace(str(self._config.rootpath), "")

    def _needs_every_test(self) -> bool:
        coverage = getattr(self._config.pluginmanager.get_plugin("_cov"), "options", None)
        if getattr(coverage, "cov_fail_under", None):
            self._notes = ["Running every test: the coverage must reach a threshold"]
        return bool(getattr(coverage, "cov_fail_under", None))

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[SHARED] = self._begin()

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> bool | None:
        """Importing the tests may start Spark, so it is left out if none of them would run."""
        self._begin()
        config = self._config
        if (
            hasattr(config, "workerinput")
            or any(config.getoption(name, None) for name in NEED_COLLECTION)
            or config.pluginmanager.has_plugin("_cov")
        ):
            self._is_sound = False
            return None
        self._collected = self._selector.ask("all")
        if not self._collected or self._failed_last_time(self._collected):
            return None
        self._is_collected = False
        self._check(self._collected)
        session.testscollected = len(self._collected)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self) -> bool | None:
        if self._is_collected:
            return None
        for test in self._collected:
            file, _, name = test.partition("::")
            place = (file, 0, name)
            skip = (str(self._config.rootpath / file), 0, f"Skipped: {self._reason}")
            hook = self._config.hook
            keywords: dict[str, Literal[1]] = {times.UNAFFECTED: 1}
            hook.pytest_runtest_logstart(nodeid=test, location=place)
            for report in (
                pytest.TestReport(test, place, keywords, "skipped", skip, "setup"),
                pytest.TestReport(test, place, keywords, "passed", None, "teardown"),
            ):
                hook.pytest_runtest_logreport(report=report)
            hook.pytest_runtest_logfinish(nodeid=test, location=place)
        return True

    def _failed_last_time(self, tests: list[str]) -> list[str]:
        """A run without `--changed` leaves no record but pytest's own."""
        cache = getattr(self._config, "cache", None)
        failed = cache.get("cache/lastfailed", {}) if cache else {}
        return [test for test in tests if test in failed]

    def _check(self, tests: list[str]) -> set[str]:
        """Returns the files to skip."""
        self._reason, *answer = self._selector.ask("check", *tests)
        end = answer.index("")
        self._notes = answer[end + 1 :]
        return set(answer[:end])

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        items = list(filter(has_own_id, session.items))
        self._is_sound &= len(items) == len(session.items)
        self._collected = [item.nodeid for item in items]
        self._selector.ask("failed", *self._failed_last_time(self._collected))
        if not self._needs_every_test():
            unaffected = self._check(self._collected)
            for item in items:
                if item.nodeid.partition("::")[0] in unaffected:
                    item.add_marker(pytest.mark.skip(reason=self._reason), append=False)
                    item.keywords[times.UNAFFECTED] = True

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self._is_sound &= report.passed

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        test = report.nodeid
        if times.UNAFFECTED in report.keywords:
            return
        if report.when == "teardown":
            self._unfinished.discard(test)
        else:
            self._unfinished.add(test)
        # A plugin that reruns tests has an outcome of its own.
        outcome = "p" if report.passed else "s" if report.skipped else "f"
        self._outcomes[test] = max(self._outcomes.get(test, "p"), outcome, key="psf".index)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        output = getattr(node, "workeroutput", {})
        self._notes = output.get(SHARED, self._notes)

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_sessionfinish(self) -> Generator[None, None, None]:
        getattr(self._config, "workeroutput", {})[SHARED] = self._notes
        yield
        self.recording.stop()
        # A worker on another machine has no such folder, and so records nothing.
        if hasattr(self._config, "workerinput") and Path(self._begin()[-1]).is_dir():
            shutil.move(self._logs / "log", Path(self._begin()[-1], str(os.getpid())))

    def pytest_unconfigure(self) -> None:
        """After the summary, which need not wait for the records."""
        if not self._shared or hasattr(self._config, "workerinput"):
            return
        if self._is_collected:
            outcomes = (
                outcome + test
                for test, outcome in self._outcomes.items()
                if outcome == "f" or test not in self._unfinished
            )
            self._selector.ask("record", str(self._logs), *outcomes)
            if self._is_sound and self._collected:
                self._selector.ask("list", *self._collected)
        if watch.FOLDER in self._config.stash:
            used = self._selector.ask("used", *self._collected, *self._outcomes)
            (self._config.stash[watch.FOLDER] / "used").write_text("\n".join(used), "utf-8")

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for line in self._notes:
            terminalreporter.write_line(f"Touchpaper: {line}")
