"""`--watch`: has the runner's watcher run this same pytest command after each change."""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import pytest

from pytest_touchpaper import accesses, java
from pytest_touchpaper.unmocked import Real

#: As they were before any conftest.py could change them.
VARIABLES = dict(os.environ)

#: In a run that the watcher has started, the folder through which the two talk.
FOLDER = pytest.StashKey[Path]()

FLAGS = ("--watch", "--touchpaper-watch")
INI_FILES = ("pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("touchpaper").addoption
    add("--touchpaper-watch", action="store_true", help="Run with --changed after every change.")


def _command(config: pytest.Config) -> list[str]:
    """`python -m pytest` can import from the current folder, and `pytest` cannot."""
    is_script = Path(sys.argv[0]).name in ("pytest", "py.test")
    program = sys.argv[:1] if is_script else ["-m", "pytest"]
    return [sys.executable, *program, *config.invocation_params.args]


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> None:
    is_first = FOLDER not in config.stash and "PYTEST_XDIST_WORKER" not in os.environ
    if config.getoption("touchpaper_watch") and is_first:
        watcher = java.program("dev.touchpaper.python.selection.PytestWatch", str(config.rootpath))
        _become([*watcher, *_command(config)], config)


def _become(line: list[str], config: pytest.Config) -> None:
    capture = config.pluginmanager.getplugin("capturemanager")
    if capture is not None:
        capture.stop_global_capturing()
    os.chdir(config.invocation_params.dir)
    java.become(line, VARIABLES)


def is_watched(config: pytest.Config, arguments: Sequence[str]) -> bool:
    """Whether this is one of the watcher's runs. One that a test starts is not."""
    if "TOUCHPAPER_STANDBY" in os.environ:
        config.stash[FOLDER] = Path(os.environ.pop("TOUCHPAPER_STANDBY"))
    is_worker = "PYTEST_XDIST_WORKER" in os.environ
    return FOLDER in config.stash or (is_worker and any(flag in arguments for flag in FLAGS))


def site_folders() -> list[str]:
    return [entry for entry in sys.path if accesses.INSTALLED.match(entry)]


def stand_by(config: pytest.Config, selector: java.Selector | None = None) -> None:
    """Imports libraries, and waits for a change. It starts afresh if they are then out of date."""
    if FOLDER not in config.stash or (config.stash[FOLDER] / "go").exists():
        return
    read = [config.rootpath / name for name in INI_FILES] + list(filter(None, [config.inipath]))
    read += map(Path, site_folders())
    read += [Path(file) for file in _imported_files()]
    before = _stamps(read)
    watcher = os.getppid()
    if "SPARK_HOME" not in os.environ and not _names_a_spark(config):
        for library in ("pyspark.sql", "pandas", "pyarrow"):
            found = importlib.util.find_spec(library.partition(".")[0])
            if found is not None and accesses.INSTALLED.match(found.origin or ""):
                with contextlib.suppress(Exception):  # The test that needs it will say why.
                    importlib.import_module(library)
    if selector is not None:  # The answer will be out of date, but the next comes sooner.
        selector.ask("packages", *site_folders())
    while not Real.exists(str(config.stash[FOLDER] / "go")):
        if os.getppid() != watcher:
            sys.exit()
        Real.sleep(0.005)
    importlib.invalidate_caches()
    if _stamps(read) != before:
        _become(_command(config), config)


def _names_a_spark(config: pytest.Config) -> bool:
    on_line = any(word.startswith("--spark_home") for word in config.invocation_params.args)
    return on_line or bool(config.getini("spark_home"))


def _imported_files() -> list[str]:
    """A plugin may be one of the project's, and have imported more of it."""
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return [file for file in files if file and not accesses.INSTALLED.match(file)]


def _stamps(files: list[Path]) -> list[int]:
    return [file.stat().st_mtime_ns if file.exists() else 0 for file in files]
