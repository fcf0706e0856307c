"""A real master, worker and Connect server, on loopback."""

import contextlib
import os
import socket
import subprocess
import time
from pathlib import Path

import pyspark
import pytest

BIN = Path(pyspark.__file__).parent / "bin"

KIT_SUITE = """
import pathlib
import pytest
from pyspark.sql import SparkSession, functions as F
from pytest_touchpaper import assert_that, dataset, table
from shop import rules

@dataset
def many(spark): return spark.range(10_001)

def test_unit_before(spark): assert spark.sparkContext.master == "local[2]"

@pytest.mark.spark_e2e
@pytest.mark.spark_settings({"spark.sql.shuffle.partitions": 3})
@pytest.mark.parametrize("attempt", [1, 2])
def test_end_to_end(spark, many, attempt):
    assert type(spark).__module__.count("connect") or "spark://" in spark.sparkContext.master
    assert spark.conf.get("spark.sql.shuffle.partitions") == "3"
    assert SparkSession.builder.getOrCreate() is spark
    spark.sql("create table made (n int) using parquet")
    text = "| n: long | t: timestamp | m: map<string, struct<x: decimal(4,1)>> |\\n"
    text += "| %s | 2024-11-03 05:30:00 | {a: {x: 1.5}} |"
    doubled = table(spark, text % 2).withColumn("n", F.udf(rules.double, "long")("n"))
    assert_that(doubled).is_equal_to(text % 4).has_schema(doubled.schema).is_not_empty()
    assert_that(many).has_row_count(10_001)
    with pytest.raises(AssertionError, match="n: expected 5 but was 4"):
        assert_that(doubled).is_equal_to(text % 5)

@pytest.mark.spark_e2e
def test_tables_that_point_elsewhere(spark, many):
    assert not many.schema["id"].nullable
    assert [row.id for row in many.collect()] == list(range(10_001))
    location = f"location '{pathlib.Path('shop').absolute()}'"
    spark.sql("create table parted (n int, p string) using json partitioned by (p)")
    spark.sql(f"alter table parted add partition (p = 'a/b') {location}")
    spark.sql("create table moved (n int) using json")
    spark.sql(f"alter table moved set {location}")

def test_unit_after(spark): assert spark.range(3).select(F.sum("id")).first()[0] == 3
"""

OWN_SUITE = """
import pytest
from pyspark.sql import SparkSession, functions as F
from shop import rules

@pytest.fixture(scope="session")
def spark(): return SparkSession.builder.master("local[1]").getOrCreate()

@pytest.mark.spark_e2e
def test_moved(spark):
    assert type(spark).__module__.count("connect") or "spark://" in spark.sparkContext.master
    assert spark.range(2, 3).select(F.udf(rules.double, "long")("id")).first()[0] == 4

@pytest.mark.spark_unit
def test_cannot_stay(spark): pass
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextlib.contextmanager
def server(folder, port, *command):
    variables = {**os.environ, "SPARK_SCALA_VERSION": "2.13", "SPARK_LOCAL_HOSTNAME": "localhost"}
    with (
        open(folder / f"{port}.log", "w") as log,
        subprocess.Popen(command, cwd=folder, env=variables, stdout=log, stderr=log) as process,
    ):
        try:
            while True:
                with socket.socket() as caller:
                    if caller.connect_ex(("127.0.0.1", port)) == 0:
                        break
                assert process.poll() is None, Path(log.name).read_text()
                time.sleep(0.2)
            yield
        finally:
            process.terminate()


@pytest.fixture(scope="module", params=["standalone", "connect"])
def url(request, tmp_path_factory):
    folder, port, worker_port = tmp_path_factory.mktemp("cluster"), free_port(), free_port()
    if request.param == "connect":
        pytest.importorskip("grpc")
        submit = [BIN / "spark-submit", "--master", "local[2]"]
        for setting in (f"port={port}", "address=127.0.0.1"):
            submit += ["--conf", f"spark.connect.grpc.binding.{setting}"]
        main = "org.apache.spark.sql.connect.service.SparkConnectServer"
        with server(folder, port, *submit, "--class", main, "spark-internal"):
            yield f"sc://127.0.0.1:{port}"
        return
    master = f"spark://127.0.0.1:{port}"
    os.environ["SPARK_MASTER_OPTS"] = "-Dspark.master.rest.enabled=false"

    def daemon(name, port, *more):
        place = ["--host", "127.0.0.1", "--port", str(port), "--webui-port", "0"]
        main = f"org.apache.spark.deploy.{name.lower()}.{name}"
        return server(folder, port, BIN / "spark-class", main, *place, *more)

    with daemon("Master", port), daemon("Worker", worker_port, "-d", folder, "-c", "1", master):
        yield master


@pytest.fixture
def project(pytester):
    (pytester.mkdir("shop") / "rules.py").write_text("def double(n): return 2 * n")
    return pytester


@pytest.mark.long
def test_end_to_end_tests_move_and_unit_tests_stay(project, run, url):
    project.makepyfile(KIT_SUITE)
    scratch = project.mkdir("scratch")
    result = run(f"--touchpaper-cluster={url}", f"--touchpaper-scratch={scratch}")
    result.assert_outcomes(passed=5)
    assert (project.path / "shop" / "rules.py").exists()
    assert list(scratch.iterdir()) == []


@pytest.mark.long
def test_a_suites_own_session_moves(project, run, url):
    project.makepyfile(OWN_SUITE)
    result = run(f"--touchpaper-cluster={url}")
    result.assert_outcomes(passed=1, errors=1)
    result.stdout.fnmatch_lines(["spark_unit cannot apply*"])


def test_a_cluster_that_is_down_fails_at_once_and_keeps_its_token(pytester, run):
    pytester.makepyfile("import pytest\n@pytest.mark.spark_e2e\ndef test_it(spark): pass")
    result = run(f"--touchpaper-cluster=sc://127.0.0.1:{free_port()}/;token=hush")
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(
        ["*Cannot run end-to-end tests on sc://127.0.0.1:*nothing answers*"]
    )
    assert "hush" not in result.stdout.str()
