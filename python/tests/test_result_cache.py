import re

SUITE = """
import os

import pandas
import pytest
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

LAST = int(os.environ["LAST"])
ARROW = "spark.sql.execution.arrow.pyspark.enabled"


@pytest.fixture
def spark():
    return SparkSession.builder.master("local[2]").getOrCreate()


@pytest.fixture
def numbers(spark):
    return spark.createDataFrame([(1,), (2,), (LAST,)], "n int")


def test_actions(numbers):
    assert [row.n for row in numbers.collect()] == [1, 2, LAST]
    assert numbers.count() == 3
    assert numbers.take(1)[0].n == 1
    assert not numbers.isEmpty()
    assert [row.n for row in numbers.select("n").tail(1)] == [LAST]
    assert [row.n for row in numbers.select("n").tail(2)] == [2, LAST]


def test_show(numbers, capsys):
    numbers.show()
    assert f"{LAST}|" in capsys.readouterr().out


@pytest.mark.parametrize("arrow", ["true", "false"])
def test_pandas(spark, arrow):
    spark.conf.set(ARROW, arrow)
    frame = spark.createDataFrame(pandas.DataFrame({"n": [1, 2, LAST]}))
    assert list(frame.repartition(2).orderBy("n").toPandas().n) == [1, 2, LAST]
    spark.conf.unset(ARROW)


def test_udf(spark):
    last = LAST
    assert spark.range(1).select(F.udf(lambda: last, "int")()).first()[0] == LAST
"""


def test_results_are_reused_until_the_data_changes(pytester, run, monkeypatch):
    pytester.makepyfile(SUITE)
    cache = f"--touchpaper-cache={pytester.path / 'cache'}"

    def reused(last, *options):
        monkeypatch.setenv("LAST", str(last))
        result = run(cache, "--touchpaper-verbose", *options)
        result.assert_outcomes(passed=5)
        result.stdout.re_match_lines([r"  executed 1 in .* not Spark's: PythonUDF \(test_\w+\.py:"])
        assert "self-check found 0" in result.stdout.str() or not options
        return int(re.search(r"reused the results of (\d+) of 10 ", result.stdout.str())[1])

    assert reused(3) == 0
    assert reused(3) == 9
    assert reused(3, "--touchpaper-self-check") == 9
    assert reused(4) == 0
