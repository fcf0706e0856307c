"""Python's part of the report: when each test ran, and which line was calling Spark."""

from __future__ import annotations

import os
import subprocess
import sys
from collections import Counter
from collections.abc import Generator
from pathlib import Path
from types import FrameType
from typing import Any

import pytest

from pytest_touchpaper import java, markers
from pytest_touchpaper.times import scope_of
from pytest_touchpaper.unmocked import Real

MOST_LINES = 4

#: The modules that wrap PySpark's functions, and so are on the stack of the user's own calls.
WRAPPERS = ("cluster", "launch", "lookups", "report", "rows")


class Report:
    """Clears the folder before a run, and merges every process's events after it."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        cleared = self._run("clear")
        if cleared.returncode:
            raise pytest.UsageError(cleared.stderr.strip())

    def _run(self, verb: str) -> subprocess.CompletedProcess[str]:
        return Real.run(java.program("dev.touchpaper.report.Main", verb, self._folder))

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        written = self._run("write")
        terminalreporter.write(written.stdout + written.stderr)


class Recorder:
    """Writes this process's events, in the form that the report module's `events` describes."""

    def __init__(self, folder: str, root: Path) -> None:
        self.worker = str(os.getpid())
        self._root = f"{root}{os.sep}"
        self._file = Path(
            folder, "touchpaper-events", f"python-{self.worker}-{Real.micros()}.jsonl"
        )
        self._start = Real.micros()
        self._caller: tuple[list[str], bool] = ([], False)
        self._log: int | None = None
        self._cases: Counter[tuple[str, str]] = Counter()

    def _open(self) -> None:
        """Not at the start, since pytest-xdist's controller is no worker."""
        if self._log is None:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._log = os.open(self._file, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666)
            self._write("process", name=self.worker, start=self._start)

    def _write(self, event: str, **fields: Any) -> None:
        self._open()
        assert self._log is not None
        Real.write(self._log, Real.to_json({"event": event, **fields}).encode() + b"\n")

    def watch_calls(self, patches: pytest.MonkeyPatch) -> None:
        from py4j.java_gateway import GatewayClient
        from py4j.protocol import CALL_COMMAND_NAME, CONSTRUCTOR_COMMAND_NAME

        send = GatewayClient.send_command

        def send_command(client: Any, command: str, *more: Any, **named: Any) -> Any:
            if command.startswith((CALL_COMMAND_NAME, CONSTRUCTOR_COMMAND_NAME)):
                caller = self._caller_of(sys._getframe(1))
                if caller != self._caller:
                    self._caller = lines, by_kit = caller
                    self._write("line", lines=lines, kit=by_kit, start=Real.micros())
            return send(client, command, *more, **named)

        patches.setattr(GatewayClient, "send_command", send_command)

    def _caller_of(self, frame: FrameType | None) -> tuple[list[str], bool]:
        """The project's lines on the stack, and whether the kit stands between them and Spark."""
        lines: list[str] = []
        by_kit = False
        while frame is not None and len(lines) < MOST_LINES:
            file = frame.f_code.co_filename
            package, _, module = frame.f_globals.get("__name__", "").partition(".")
            if package == "pluggy":
                break
            if package == __package__:
                by_kit |= not lines and module not in WRAPPERS
            elif file.startswith(self._root) and "site-packages" not in file:
                lines.append(f"{file.removeprefix(self._root)}:{frame.f_lineno}")
            frame = frame.f_back
        return lines, by_kit

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, None, None]:
        self._open()  # Before the test can mock the file system.
        start = Real.micros()
        yield
        tier = "e2e" if markers.is_end_to_end(item) else "unit"
        suite, (name, has_parameters, _) = scope_of(item.nodeid), item.name.partition("[")
        if has_parameters:  # They may be rows or secrets.
            self._cases[suite, name] += 1
            name += f"[{self._cases[suite, name]}]"
        self._write("test", suite=suite, name=name, tier=tier, start=start, end=Real.micros())

    def pytest_unconfigure(self) -> None:
        if self._log is not None:
            os.close(self._log)
            self._log = None
