"""Python's part of the report: when each test ran, and which line was calling Spark."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Generator
from pathlib import Path
from types import FrameType
from typing import Any

import pytest

from pytest_touchpaper import java, markers
from pytest_touchpaper.times import scope_of

MOST_LINES = 4


def _now() -> int:
    return time.time_ns() // 1000


class Report:
    """Clears the folder before a run, and merges every process's events after it."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        cleared = self._run("clear")
        if cleared.returncode:
            raise pytest.UsageError(cleared.stderr.strip())

    def _run(self, verb: str) -> subprocess.CompletedProcess[str]:
        command = java.program("dev.touchpaper.report.Main", verb, self._folder)
        return subprocess.run(command, capture_output=True, text=True, errors="replace")

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        written = self._run("write")
        terminalreporter.write(written.stdout + written.stderr)


class Recorder:
    """Writes this process's events, in the form that the report module's `events` describes."""

    def __init__(self, folder: str, root: Path) -> None:
        self.worker = str(os.getpid())
        self._root = f"{root}{os.sep}"
        self._file = Path(folder, "touchpaper-events", f"python-{self.worker}-{_now()}.jsonl")
        self._start = _now()
        self._lines: list[str] = []
        self._log: int | None = None
        self._cases: Counter[tuple[str, str]] = Counter()

    def _write(self, event: str, **fields: Any) -> None:
        if self._log is None:  # Not before, since pytest-xdist's controller is no worker.
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._log = os.open(self._file, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666)
            self._write("process", name=self.worker, start=self._start)
        os.write(self._log, json.dumps({"event": event, **fields}).encode() + b"\n")

    def watch_calls(self, patches: pytest.MonkeyPatch) -> None:
        from py4j.java_gateway import GatewayClient
        from py4j.protocol import CALL_COMMAND_NAME, CONSTRUCTOR_COMMAND_NAME

        send = GatewayClient.send_command

        def send_command(client: Any, command: str, *more: Any, **named: Any) -> Any:
            if command.startswith((CALL_COMMAND_NAME, CONSTRUCTOR_COMMAND_NAME)):
                lines = self._project_lines(sys._getframe())
                if lines != self._lines:
                    self._lines = lines
                    self._write("line", lines=lines, start=_now())
            return send(client, command, *more, **named)

        patches.setattr(GatewayClient, "send_command", send_command)

    def _project_lines(self, frame: FrameType | None) -> list[str]:
        lines: list[str] = []
        while frame is not None and len(lines) < MOST_LINES:
            file = frame.f_code.co_filename
            if file.startswith(self._root) and "site-packages" not in file:
                lines.append(f"{file.removeprefix(self._root)}:{frame.f_lineno}")
            elif frame.f_globals.get("__name__", "").startswith("pluggy."):
                break
            frame = frame.f_back
        return lines

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, None, None]:
        start = _now()
        yield
        tier = "e2e" if markers.is_end_to_end(item) else "unit"
        suite, (name, has_parameters, _) = scope_of(item.nodeid), item.name.partition("[")
        if has_parameters:  # They may be rows or secrets.
            self._cases[suite, name] += 1
            name += f"[{self._cases[suite, name]}]"
        self._write("test", suite=suite, name=name, tier=tier, start=start, end=_now())

    def pytest_unconfigure(self) -> None:
        if self._log is not None:
            os.close(self._log)
            self._log = None
