"""Each test that runs twice finds, the second time, nothing of what it left the first."""

from datetime import datetime

import pytest
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pytest_touchpaper import dataset

twice = pytest.mark.parametrize("attempt", [1, 2])
BUILDS = []


@dataset
def small(spark):
    BUILDS.append(spark.conf.get("spark.sql.shuffle.partitions"))
    return spark.sql("select 1 id, timestamp'2024-11-03 05:30:00Z' at")


@dataset
def large(spark, small):
    BUILDS.append("large")
    return spark.range(10_001).crossJoin(small)


def test_it_has_the_unit_profile_and_is_the_one_that_code_finds(spark):
    assert spark.conf.get("spark.sql.shuffle.partitions") == "1"
    assert SparkSession.builder.getOrCreate() is spark


@twice
def test_it_is_clean(spark, attempt):
    assert spark.catalog.listTables() == []
    assert not spark.catalog.functionExists("left_behind")
    assert spark.conf.get("left.behind", None) is None
    assert not spark.streams.active
    assert not spark.range(7).storageLevel.useMemory
    spark.range(7).cache().createOrReplaceTempView("a_view")
    spark.sql("create table a_table (n int) using parquet")
    spark.udf.register("left_behind", lambda: "")
    spark.conf.set("left.behind", "yes")
    spark.readStream.format("rate").load().writeStream.format("noop").start()


@twice
def test_a_stopped_session_is_replaced(spark, attempt):
    assert spark.range(2).count() == 2
    spark.stop()


@pytest.mark.spark_settings({"spark.sql.shuffle.partitions": 5, "spark.sql.caseSensitive": True})
class TestSettings:
    @pytest.mark.spark_settings({"spark.sql.shuffle.partitions": 3})
    def test_the_nearest_marker_wins(self, spark):
        assert spark.conf.get("spark.sql.shuffle.partitions") == "3"
        assert spark.conf.get("spark.sql.caseSensitive") == "true"

    @twice
    def test_datasets_are_built_once_without_them(self, spark, small, large, attempt):
        assert small.collect() == [(1, datetime(2024, 11, 3, 5, 30))]
        assert (large.columns, large.count()) == (["id", "id", "at"], 10_001)
        assert BUILDS == ["1", "large"]
        assert spark.conf.get("spark.sql.shuffle.partitions") == "5"
        spark.stop()


@pytest.mark.spark_settings({"spark.sql.globalTempDatabase": "elsewhere"})
def test_a_static_setting_restarts_it(spark):
    assert spark.conf.get("spark.sql.globalTempDatabase") == "elsewhere"


@pytest.mark.spark_e2e
def test_end_to_end_tests_have_their_profile_and_no_other_tests_setting(spark):
    assert spark.sparkContext.master == "local[*]"
    assert spark.conf.get("spark.sql.globalTempDatabase") == "global_temp"


@pytest.fixture
def in_tokyo(monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")


def test_times_are_in_utc_for_spark_python_and_workers(in_tokyo, spark):
    noon = spark.createDataFrame([(datetime(1970, 1, 1, 12),)], "t timestamp")
    hour = F.udf(lambda t: t.hour, "int")
    assert noon.select(F.col("t").cast("long"), F.hour("t"), hour("t")).first() == (43200, 12, 12)
