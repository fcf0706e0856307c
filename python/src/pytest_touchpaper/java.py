"""The jars that come with the plugin, and the programs in them."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

import pytest

from pytest_touchpaper.unmocked import Real

LIB = Path(__file__).parent / "lib"
ENGINE = LIB / "touchpaper-engine.jar"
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
    if os.name == "posix":
        os.execvp(line[0], line)
    sys.exit(subprocess.call(line))
