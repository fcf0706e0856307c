"""Writes down what a suite can see of PySpark, to be compared with and without the plugin."""

import datetime
import decimal
import os
import re
import sys
import zipfile
from pathlib import Path

import pytest
from pyspark.sql import Row, SparkSession
from pyspark.sql import functions as F

GENERATED = re.compile(r"#\d+|\bo\d+|plan_id=\d+")


def session():
    return SparkSession.builder.master("local[2]").getOrCreate()


@pytest.fixture
def see(request):
    def write(value):
        with open(os.environ["SEEN"], "a", encoding="utf-8") as seen:
            print(request.node.name, GENERATED.sub("#", repr(value)), file=seen)

    return write


class Label(str):
    """No worker can import this."""


def test_rows_of_a_list(see):
    rows = [
        Row(
            n=n,
            x=[0.1, float("nan"), -0.0, None][n % 4],
            s="é" * n,
            b=bytearray([n]),
            d=decimal.Decimal(n) / 8,
            t=datetime.datetime(2024, 1, 1 + n),
            m={"k": [n, None]},
            r=Row(a=n),
        )
        for n in range(7)
    ]
    frame = session().createDataFrame(rows)
    see(frame.schema)
    see(frame.withColumn("partition", F.spark_partition_id()).collect())
    see(frame._jdf.queryExecution().toRdd().toDebugString())
    see(session().createDataFrame([], "n int").collect())


def test_a_value_that_a_worker_may_not_read(see):
    try:
        see(session().createDataFrame([(Label("a"),)], "s string").collect())
    except Exception as failure:
        see(type(failure))


def test_workers_environment(see):
    def look(_):
        changing = ("SECRET", "DIRS", "UUID", "PYTEST", "TOUCHPAPER", "_PYSPARK_DRIVER", "SEEN")
        variables = {k: v for k, v in os.environ.items() if not any(c in k for c in changing)}
        for launcher in ("SPARK_SUBMIT_OPTS", "_", "SHLVL"):
            variables.pop(launcher, None)
        yield sorted(variables.items()), sys.argv[1:], os.getcwd(), hash("seeded")

    see(session().sparkContext.parallelize([0], 1).mapPartitions(look).collect())


def test_a_failing_udf_and_its_call_site(see):
    with pytest.raises(Exception, match="ZeroDivisionError") as failure:
        session().range(1).select(F.udf(lambda n: 1 // n)("id")).collect()
    see(type(failure.value))
    see(session().sparkContext.parallelize([1]).map(str).toDebugString())


def test_a_module_added_later(see, tmp_path):
    context = session().sparkContext
    with zipfile.ZipFile(tmp_path / "later.zip", "w") as archive:
        archive.writestr("later.py", "ANSWER = 42")
    context.addPyFile(str(tmp_path / "later.zip"))
    see(context.parallelize([0], 1).map(lambda _: __import__("later").ANSWER).collect())


def test_a_class_imported_later(see):
    from py4j.java_gateway import java_import

    jvm = session()._jvm
    see(type(jvm.BitSet))
    java_import(jvm, "java.util.BitSet")
    see(type(jvm.BitSet))


DRAWS = []


@pytest.mark.parametrize("context", range(3))
def test_each_context_has_new_workers(see, context):
    session().stop()
    Path("edited.py").write_text(f"VERSION = {'1' * (context + 1)}")
    spark = session().sparkContext
    calls = spark.accumulator(0)

    def use(_):
        import edited
        import numpy

        calls.add(1)
        edited.uses = getattr(edited, "uses", 0) + 1
        return edited.VERSION, edited.uses, numpy.random.random()

    version, uses, draw = spark.parallelize([0], 1).map(use).first()
    see((version, uses, calls.value, draw in DRAWS))
    DRAWS.append(draw)
