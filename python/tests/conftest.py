import os
import subprocess
import sys
from pathlib import Path

import pytest

CACHE = Path(__file__).parents[1] / "target" / "cache"

# Every run is over before C2 could pay for itself.
os.environ["SPARK_SUBMIT_OPTS"] = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m"
os.environ["PYSPARK_PYTHON"] = sys.executable
os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"


@pytest.fixture
def run(pytester, monkeypatch):
    """Runs pytest in another process, with a JVM of its own unless it asks for a warm one."""
    monkeypatch.setenv("CI", "true")
    monkeypatch.delenv("TZ", raising=False)

    def run_pytest(*arguments, spark=True):
        engine = ["--touchpaper-disable=fast-start", f"--touchpaper-cache={CACHE}"] if spark else []
        return pytester.runpytest_subprocess(*engine, *arguments, timeout=600)

    return run_pytest


@pytest.fixture
def touchpaper():
    def command(*arguments):
        program = [sys.executable, "-c", "from pytest_touchpaper.java import command; command()"]
        variables = {**os.environ, "TOUCHPAPER_CACHE": str(CACHE)}
        return subprocess.check_output([*program, *arguments], text=True, env=variables)

    return command
