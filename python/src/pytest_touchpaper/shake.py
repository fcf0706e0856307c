"""`--shake`: has `touchpaper shake` run this same pytest command."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
import tempfile

import pytest

from pytest_touchpaper import java

FLAGS = ("--shake", "--touchpaper-shake")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("touchpaper").addoption(
        "--touchpaper-shake",
        action="store_true",
        help="Rerun the tests with Spark varied in legal ways, and list the verdicts that change.",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> int | None:
    # The runs that it starts have the variable, and may find the flag in the ini file.
    if not config.getoption("touchpaper_shake") or "TOUCHPAPER_VARY" in os.environ:
        return None
    arguments = [each for each in config.invocation_params.args if each not in FLAGS]
    with tempfile.TemporaryDirectory(prefix="touchpaper") as reports:
        # Not on the command line, which is printed for the user to run again.
        results = shlex.quote(f"--junitxml={reports}/results.xml")
        variables = {**os.environ, "PYTEST_ADDOPTS": f"{os.getenv('PYTEST_ADDOPTS', '')} {results}"}
        # The user's own, if any, would take the place of that one.
        own = config.getoption("xmlpath", None)
        folder = os.path.dirname(os.path.abspath(own)) if own else reports
        os.makedirs(folder, exist_ok=True)
        shake = java.program(java.CLI, "shake", "--reports", folder, "--")
        with config.pluginmanager.getplugin("capturemanager").global_and_fixture_disabled():
            command = [*shake, sys.executable, "-m", "pytest", *arguments]
            return subprocess.call(command, env=variables, cwd=config.invocation_params.dir)
