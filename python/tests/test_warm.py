import re
import shutil
import zipfile

import pytest

SUITE = """
import os, pathlib, tempfile
from pyspark.sql import SparkSession
import rules

def test_it():
    builder = SparkSession.builder.config("spark.driver.extraClassPath", "extra.jar")
    spark = builder.config("spark.sql.warehouse.dir", tempfile.mkdtemp(dir=".")).getOrCreate()
    system = spark._jvm.java.lang.System
    assert system.getProperty("left") is None and spark.conf.get("left", None) is None
    system.setProperty("left", "behind")
    spark.conf.set("left", "behind")
    seen = spark.sparkContext.parallelize([0], 1).map(rules.look).first()
    print("saw", *seen, "in", spark._jvm.java.lang.ProcessHandle.current().pid())
"""

RULES = """
import os
def look(_):
    print("a worker's words")
    folder = os.path.basename(os.getcwd())
    return "{}", os.environ["COLOUR"], folder, os.environ["PYTEST_CURRENT_TEST"]
"""


@pytest.fixture
def warm(pytester, run, touchpaper, monkeypatch):
    monkeypatch.setenv("COLOUR", "red")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    pytester.makepyfile(test_suite=SUITE, rules=RULES.format("first"))
    zipfile.ZipFile(pytester.path / "extra.jar", "w").close()

    def run_once(*arguments):
        result = run("-s", *arguments)
        result.assert_outcomes(passed=1)
        assert "a worker's words" in result.stderr.str()
        return re.search(r"saw (.*) in (\d+)", result.stdout.str()).groups()

    yield run_once
    touchpaper("stop")


def test_a_warm_jvm_serves_the_next_run_and_keeps_nothing_of_the_last(pytester, warm, touchpaper):
    _, first_jvm = warm("--touchpaper-daemon")
    assert first_jvm in touchpaper("status")
    pytester.makepyfile(rules=RULES.format("second"))
    shutil.move(pytester.path / "test_suite.py", pytester.path / "test_renamed.py")
    seen, jvm = warm("--touchpaper-daemon")
    assert seen == f"second red {pytester.path.name} test_renamed.py::test_it (call)"
    assert jvm == first_jvm


@pytest.mark.long
def test_a_new_jvm_serves_another_environment_folder_or_jar(
    pytester, warm, touchpaper, monkeypatch
):
    jvms = [warm()[1]]  # On CI.
    assert jvms[0] not in touchpaper("status")
    monkeypatch.delenv("CI")
    jvms.append(warm()[1])
    assert warm()[1] == jvms[1]

    monkeypatch.setenv("COLOUR", "blue")
    seen, jvm = warm()
    assert "blue" in seen
    jvms.append(jvm)

    with zipfile.ZipFile(pytester.path / "beside.jar", "w") as jar:
        jar.writestr("new", "")
    jvms.append(warm()[1])

    monkeypatch.chdir(pytester.mkdir("elsewhere"))
    shutil.copy(pytester.path / "rules.py", ".")
    seen, jvm = warm("..")
    assert "elsewhere" in seen
    assert len({*jvms, jvm}) == 5
