import os
import re
import shutil
import subprocess
import sysconfig
import time
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "pyspark"


@pytest.fixture
def changed(pytester, run, monkeypatch, tmp_path_factory):
    """Returns the names of the files that ran, without `test_` and `.py`."""
    monkeypatch.setenv("TOUCHPAPER_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("TOUCHPAPER_DISABLE", "fast-start")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def run_changed(*arguments, exit_code=0):
        result = run("--changed", "-rpf", *arguments, spark=False)
        assert result.ret == exit_code
        run_changed.output = result.stdout.str()
        return set(re.findall(r"(?m)^(?:PASSED|FAILED) \S*?test_(\w+)\.py", run_changed.output))

    return run_changed


def edit(file, old, new):
    assert old in Path(file).read_text()
    Path(file).write_text(Path(file).read_text().replace(old, new))


def test_what_python_reads_counts(pytester, changed, monkeypatch):
    pytester.makepyfile(
        rates="import functools\n@functools.cache\ndef rate(): return open('rate.txt').read()",
        plugin="VALUE = 1",
        test_first="import rates\ndef test(): assert rates.rate()",
        test_second="import rates\ndef test(): assert rates.rate()",
        test_absent="import pathlib\ndef test(): pathlib.Path('optional').exists()",
        test_variable="import os\ndef test(): os.getenv('MOOD')",
        test_computed="import importlib\ndef test(): importlib.import_module('plu' + 'gin')",
        test_version="import importlib.metadata as m\ndef test(): m.version('pytest')",
        test_resolved="import pathlib\ndef test(): pathlib.Path(__file__).resolve()",
        test_scratch="def test(tmp_path): (tmp_path / 'a').write_text('')",
    )
    Path("rate.txt").write_text("1")
    everything = changed()
    assert len(everything) == 8

    assert changed("-q", "--junitxml=results.xml") == set()
    assert Path("results.xml").read_text().count("and nothing used has changed") >= 8

    Path("rate.txt").write_text("2")
    Path("optional").touch()
    monkeypatch.setenv("MOOD", "calm")
    assert changed() - {"computed"} == {"first", "second", "absent", "variable"}
    assert "Running test_first.py, test_second.py: rate.txt changed" in changed.output

    edit("plugin.py", "1", "2")
    pytester.makepyfile(test_new="def test(): pass")
    assert {"computed", "new"} <= changed()
    assert "test_absent.py" in re.search("Skipping .*", changed.output)[0]

    pytester.makeconftest("")
    assert changed() == everything | {"new"}
    pytester.makeini("[pytest]\nxfail_strict = true")
    assert changed() == everything | {"new"}


def test_a_file_runs_unless_all_that_it_used_is_known_and_all_of_it_passed(pytester, changed):
    pytester.makeconftest("""
        import pytest
        def pytest_runtest_setup(item):
            if "slow" in item.name and not item.config.option.keyword:
                pytest.skip()
    """)
    pytester.makepyfile(
        test_process="import subprocess\ndef test(): subprocess.run('true')",
        test_socket="import socket\ndef test(): socket.create_server(('127.0.0.1', 0)).close()",
        test_environment="import os\ndef test(): dict(os.environ)",
        test_arrow="import pyarrow\ndef test(): pyarrow.memory_map(__file__).close()",
        test_patched="import os, unittest.mock as m\n@m.patch.dict(os.environ)\ndef test(): pass",
        test_failing="def test_one(): pass\ndef test_two(): assert False",
        test_skipping="def test_slow(): assert False",
    )
    assert "failing" in changed("--deselect", "test_failing.py::test_two")

    assert changed(exit_code=1) == {"process", "socket", "environment", "arrow", "failing"}
    assert changed("-k", "slow or one", exit_code=1) == {"skipping", "failing"}


def test_a_failure_without_the_flag_counts_and_a_nested_run_skips_nothing(
    pytester, changed, run, monkeypatch
):
    pytester.makepyfile(test_flaky="import os\ndef test(): assert os.umask(0)")
    assert changed() == {"flaky"}
    monkeypatch.setenv("TOUCHPAPER_CHANGED", "true")
    usual = os.umask(0)
    try:
        run(spark=False).assert_outcomes(failed=1)
    finally:
        os.umask(usual)
    assert changed() == {"flaky"}
    assert "it failed last time" in changed.output


def test_files_outside_the_root_folder_are_not_taken_for_each_other(pytester, changed):
    pytester.mkdir("root")
    pytester.makepyfile(**{"a/test_it": "def test(): pass", "b/test_it": "def test(): 1 / 0"})
    changed("--rootdir=root", "a")
    changed("--rootdir=root", "b", exit_code=1)
    assert "1 failed" in changed.output


def test_no_test_is_imported_if_none_needs_to_run(pytester, changed, monkeypatch):
    monkeypatch.chdir(pytester.mkdir("project"))  # Away from the files of each run's output.
    Path("test_it.py").write_text("import os\nos.mkdir('spark-warehouse')\ndef test(): pass")
    assert changed("--rootdir=.") == {"it"}
    os.rmdir("spark-warehouse")

    assert changed("--rootdir=.") == set()
    assert not os.path.exists("spark-warehouse")


def test_what_a_doctest_reads_counts(pytester, changed):
    pytester.maketxtfile(test_manual=">>> import os\n>>> os.path.exists('later')\nFalse")
    changed()
    Path("later").touch()
    changed(exit_code=1)
    assert "later changed" in changed.output


def test_installed_packages_count_by_content(pytester, changed, monkeypatch, tmp_path_factory):
    site = tmp_path_factory.mktemp("other") / "site-packages"
    (site / "rules-1.dist-info").mkdir(parents=True)
    (site / "rules.py").write_text("RATE = 1")
    (site / "rules-1.dist-info/RECORD").write_text("rules.py,sha256=first,8\n")
    monkeypatch.setenv("PYTHONPATH", str(site))
    pytester.makepyfile(test_rules="import rules\ndef test(): assert rules.RATE == 1")
    assert changed() == {"rules"}
    assert changed() == set()

    edit(site / "rules.py", "1", "2")
    assert changed(exit_code=1) == {"rules"}


def test_workers_and_shards_add_up_and_no_parameter_is_stored_in_clear(pytester, changed):
    cases = "import pytest\n@pytest.mark.parametrize('n', ['hunter2', 1, 2])\ndef test(n): pass"
    pytester.makepyfile(**{f"test_{name}": cases for name in "abcd"})
    first = changed("--shard", "1/2", "-n", "2", "--dist", "load")
    assert changed() == set("abcd") - first != set("abcd")
    assert changed("-n", "2") == set()

    stored = [file for file in Path(os.environ["TOUCHPAPER_CACHE"]).rglob("*") if file.is_file()]
    assert stored
    assert not any(b"hunter2" in file.read_bytes() for file in stored)


def test_coverage_is_no_dependency_but_a_threshold_needs_every_test(pytester, changed):
    pytester.makepyfile(rules="RATE = 1", test_rules="import rules\ndef test(): pass")
    assert changed("--cov=rules") == {"rules"}
    assert changed("--cov=rules") == set()
    assert changed("--cov=rules", "--cov-fail-under=100") == {"rules"}


def test_what_spark_and_its_workers_read_counts_in_another_checkout(pytester, changed, monkeypatch):
    for name in ("main", "request"):
        shutil.copytree(EXAMPLE, name)
    monkeypatch.chdir("main")
    monkeypatch.setenv("BUILD_NUMBER", "1")
    assert changed("--rootdir=.") == {"cleaning", "pricing", "reports", "shipping"}

    monkeypatch.chdir("../request")
    monkeypatch.setenv("BUILD_NUMBER", "2")
    assert changed("--rootdir=.") == set()
    assert "the engine ran" not in changed.output

    edit("shop/tariffs.py", "300", "301")
    edit("data/sales.csv", "21,", "22,")
    assert changed("--rootdir=.", exit_code=1) == {"reports", "shipping"}


def test_watching_runs_what_each_edit_affects(pytester, changed):
    pytester.makepyfile(
        rules="RATE = 1",
        test_rules="import rules\ndef test(): assert rules.RATE == 1",
        test_other="def test(): pass",
    )
    pytester.makeini("[pytest]")
    command = [str(Path(sysconfig.get_path("scripts"), "touchpaper")), "test", "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watcher:

        def next_run():
            lines = []
            while not (line := watcher.stdout.readline()).startswith("Watching"):
                assert line, lines
                lines.append(line)
            return "".join(lines)

        try:
            assert "2 passed" in next_run()
            edit("rules.py", "1", "22")
            assert "1 failed, 1 skipped" in next_run()
            time.sleep(2)  # The next run has read the settings by now.
            pytester.makeini("[pytest]\npython_files = test_other.py")
            assert " 1 passed in" in next_run()
        finally:
            watcher.terminate()
