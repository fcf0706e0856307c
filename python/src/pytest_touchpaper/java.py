"""The jars that come with the plugin, and the programs in them."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NoReturn

import pytest

from pytest_touchpaper.unmocked import Real

LIB = Path(__file__).parent / "lib"
ENGINE = LIB / "touchpaper-engine.jar"
DAEMON = LIB / "touchpaper-daemon.jar"
GATEWAY_LOG = "dev.touchpaper.daemon.usage.GatewayLog"
CLI = "dev.touchpaper.cli.Main"


def program(main_class: str, *arguments: str) -> list[str]:
    """A command for a short-lived JVM, on the Java that Spark would pick."""
    home = os.environ.get("JAVA_HOME")
    java = str(Path(home, "bin", "java")) if home else "java"
    flags = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
    return [java, *flags, "-cp", str(LIB / "*"), main_class, *arguments]


def is_under_command() -> bool:
    """Whether `touchpaper run`, `verify` or `shake` has started this process."""
    return ENGINE.name in os.environ.get("JAVA_TOOL_OPTIONS", "")


def ask(
    *question: str, lines: Iterable[str] = (), variables: Mapping[str, str] | None = None
) -> list[str]:
    __tracebackhide__ = True  # pytest would print the arguments, which may hold credentials.
    try:
        answer = Real.run(
            program("dev.touchpaper.python.PluginCommands", *question),
            "\n".join(lines),
            {**os.environ, **(variables or {})},
        )
    except OSError as error:
        raise pytest.UsageError(f"touchpaper: needs Java 17 or later: {error}") from None
    if answer.returncode:
        raise pytest.UsageError(f"touchpaper: {(answer.stdout or answer.stderr).strip()}")
    return answer.stdout.splitlines()


def command() -> None:
    """The `touchpaper` command."""
    line = program(CLI, *sys.argv[1:])
    line.insert(1, f"-Ddev.touchpaper.python={sys.executable}")
    become(line, os.environ)


def become(line: list[str], variables: Mapping[str, str]) -> NoReturn:
    if os.name == "posix":
        os.execvpe(line[0], line, variables)
    sys.exit(subprocess.call(line, env=variables))


class Selector:
    """The process that keeps the records of `--changed`, and decides by them."""

    def __init__(self, project: Path, variables: Mapping[str, str]) -> None:
        line = program("dev.touchpaper.python.selection.Selector", str(project))
        pipe = subprocess.PIPE
        try:
            self._process: Any = Real.Popen(
                line, stdin=pipe, stdout=pipe, stderr=pipe, env={**os.environ, **variables}
            )
        except OSError as error:
            raise pytest.UsageError(f"touchpaper: needs Java 17 or later: {error}") from None

    def send(self, *request: str) -> None:
        with contextlib.suppress(BrokenPipeError):  # The answer says why.
            self._process.stdin.write(("\x1f".join(request) + "\x1e").encode(errors="replace"))
            self._process.stdin.flush()

    def receive(self) -> list[str]:
        line = self._process.stdout.readline().decode()
        if not line:
            cause = self._process.stderr.read().decode(errors="replace")
            raise pytest.UsageError(f"touchpaper: cannot select tests: {cause}")
        return line[:-1].split("\x1f") if line != "\n" else []

    def ask(self, *request: str) -> list[str]:
        __tracebackhide__ = True
        self.send(*request)
        return self.receive()

    def close(self) -> None:
        self._process.communicate()
