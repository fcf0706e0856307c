"""The plugin beside a suite's own plugins, hooks, options and mocks."""

import json
import socket

import pytest

OWN_FIXTURES = """
import pytest

@pytest.fixture(scope="session")
def spark(): return "mine"

@pytest.fixture(scope="session", name="spark_session")
def session(spark): return spark
"""


def test_fixtures_of_a_plugin_that_loads_first_win(pytester, run):
    pytester.makepyfile(
        own=OWN_FIXTURES,
        test_it="def test_it(spark, spark_session): assert spark == spark_session == 'mine'",
    )
    run("-p", "own", spark=False).assert_outcomes(passed=1)


def test_the_suites_xdist_hooks_win(pytester, run):
    pytester.makeconftest("def pytest_xdist_auto_num_workers(): return 3")
    pytester.makepyfile(
        own="""
        def pytest_xdist_make_scheduler(config, log):
            from xdist.scheduler import LoadFileScheduling
            return LoadFileScheduling(config, log)
        """,
        test_it="def test_it(): pass",
    )
    result = run("-p", "own", "-n", "auto", "-v", spark=False)
    result.stdout.fnmatch_lines(["*3 workers*", "*LoadFileScheduling*"])


def test_a_suite_may_replace_pyspark_with_a_mock(pytester, run):
    pytester.makeconftest("import sys, unittest.mock as m; sys.modules['pyspark'] = m.Mock()")
    pytester.makepyfile("def test_it(): pass")
    run("-n", "1", spark=False).assert_outcomes(passed=1)


def test_a_suite_may_have_its_own_spark_home_option(pytester, run):
    pytester.makepyfile("def test_it(): pass")
    run("--spark_home", ".", spark=False).stderr.fnmatch_lines(["*has no Spark in it"])
    pytester.makeconftest("def pytest_addoption(parser): parser.addoption('--spark_home')")
    run("--spark_home", "mine", spark=False).assert_outcomes(passed=1)


def test_a_failure_is_remembered_after_the_cache_was_cleared(pytester, run):
    pytester.makepyfile("def test_good(): pass\ndef test_bad(): assert False")
    run("--cache-clear", "-n", "1", spark=False).assert_outcomes(passed=1, failed=1)
    run("--lf", spark=False).assert_outcomes(failed=1)


MOCKED_SUITE = """
import contextlib
from unittest import mock

import pytest
from pyspark.sql import SparkSession
from pytest_touchpaper import dataset

MOCKED = ["subprocess.Popen", "subprocess.run", "time.time_ns", "os.write", "uuid.uuid4"]

@pytest.fixture
def mocks():
    with contextlib.ExitStack() as patches:
        mocks = [patches.enter_context(mock.patch(name)) for name in MOCKED]
        yield
    assert [each.call_count for each in mocks] == [0] * len(MOCKED)

@dataset
def few(spark): return spark.range(3)

@dataset
def many(spark): return spark.range(1_000_000)

@pytest.mark.parametrize("password", ["hush"])
def test_first_session(mocks, spark, password):
    assert spark.range(2).count() == 2

@pytest.mark.parametrize("attempt", range(3))
def test_kit(spark, few, many, attempt):
    spark.sql("create table t (n int) using json")
"""


def test_mocks_see_nothing_and_the_report_nothing_of_the_kit(pytester, run):
    pytester.makepyfile(MOCKED_SUITE)
    run("--touchpaper-report=out").assert_outcomes(passed=4)
    report = json.loads((pytester.path / "out" / "report.json").read_text("utf-8"))
    assert report["findings"] == []
    assert not [call for call in report["calls"] if ".java" in call["line"]]
    assert "hush" not in (pytester.path / ".pytest_cache/v/touchpaper/times-1").read_text()


def test_a_url_that_the_client_refuses_keeps_its_token(pytester, run):
    pytest.importorskip("grpc")
    pytester.makepyfile("import pytest\n@pytest.mark.spark_e2e\ndef test_it(spark): pass")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"sc://127.0.0.1:{server.getsockname()[1]}/;token=hush;malformed"
        result = run(f"--touchpaper-cluster={url}")
    result.assert_outcomes(errors=1)
    assert "hush" not in result.stdout.str()
    result.stdout.fnmatch_lines(["Cannot use Spark at sc://127.0.0.1:*"])
