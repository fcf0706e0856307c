"""The session, made as each set-up under comparison would make it."""

import os

import pytest
from pyspark.sql import SparkSession
from sales import ROWS, SCHEMA

SOURCE = os.environ.get("BENCHMARK_SESSION", "shared")


@pytest.fixture(scope="function" if SOURCE == "per-test" else "session")
def spark(request):
    if SOURCE == "pytest-spark":
        yield request.getfixturevalue("spark_session")
        return
    if SOURCE == "sail":
        from pysail.spark import SparkConnectServer

        server = SparkConnectServer(ip="127.0.0.1")
        server.start()
        builder = SparkSession.builder.remote("sc://{}:{}".format(*server.listening_address))
    else:
        builder = SparkSession.builder.master("local[*]")
    session = builder.getOrCreate()
    yield session
    session.stop()
    if SOURCE == "sail":
        server.stop()


@pytest.fixture
def sales(spark):
    return spark.createDataFrame(ROWS, SCHEMA)


@pytest.fixture(params=range(25))
def n(request):
    """Makes each test's query a different one."""
    return request.param


def pytest_terminal_summary(terminalreporter):
    """Prints each test's time as the Java suites do, for the files that are timed in parts."""
    for report in terminalreporter.getreports("passed"):
        if report.nodeid.startswith(("kinds.py", "many.py", "billions.py")):
            function = report.nodeid.partition("::test_")[2].partition("[")[0]
            part = dict(report.user_properties).get("part", function)
            terminalreporter.write_line(f"took {round(report.duration * 1e9)} {part}")
