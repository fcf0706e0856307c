"""The Java benchmarks' kinds of work, each three times. It runs only when it is named."""

import os

import pytest
from pyspark.ml.feature import VectorAssembler
from pyspark.ml.regression import LinearRegression
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

ROWS = int(os.environ["BENCHMARK_ROWS"])

pytestmark = pytest.mark.parametrize("step", [1, 2, 3])


@pytest.fixture(scope="module")
def spark():
    return (
        SparkSession.builder.master("local[*]")
        .enableHiveSupport()
        .config("spark.driver.memory", "2g")
        .config("spark.jars", os.environ["BENCHMARK_JARS"])
        .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
        .config(
            "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog"
        )
        .getOrCreate()
    )


@pytest.fixture
def folder(tmp_path):
    return str(tmp_path / "data")


def numbers(spark, step, rows=ROWS):
    return spark.range(rows).selectExpr(f"id * {step} n", "concat('row ', id) label")


def assert_total(frame, step, added=0, rows=ROWS):
    assert frame.agg(F.sum("n")).first()[0] == step * rows * (rows - 1) // 2 + added * rows


def round_trip(spark, step, folder, kind):
    numbers(spark, step).write.format(kind).save(folder)
    assert_total(spark.read.format(kind).schema("n long, label string").load(folder), step)


def test_parquet(spark, step, folder):
    round_trip(spark, step, folder, "parquet")


def test_csv(spark, step, folder):
    round_trip(spark, step, folder, "csv")


def test_json(spark, step, folder):
    round_trip(spark, step, folder, "json")


def test_orc(spark, step, folder):
    round_trip(spark, step, folder, "orc")


def test_delta(spark, step, folder):
    numbers(spark, step).write.format("delta").save(folder)
    spark.sql(f"update delta.`{folder}` set n = n + 1")
    assert_total(spark.read.format("delta").load(folder), step, added=1)


def test_hive(spark, step):
    numbers(spark, step).write.format("hive").saveAsTable(f"numbers{step}")
    assert_total(spark.table(f"numbers{step}"), step)
    spark.sql(f"drop table numbers{step}")


def test_streaming(spark, step, folder):
    numbers(spark, step).write.parquet(folder)
    totals = spark.readStream.schema("n long").parquet(folder).agg(F.sum("n").alias("n"))
    query = totals.writeStream.start(format="memory", outputMode="complete", queryName=f"t{step}")
    query.processAllAvailable()
    query.stop()
    assert_total(spark.table(f"t{step}"), step)


def test_mllib(spark, step):
    labelled = spark.range(ROWS).withColumn("label", F.col("id") * step)
    points = VectorAssembler(inputCols=["id"], outputCol="features").transform(labelled)
    assert LinearRegression().fit(points).coefficients[0] == pytest.approx(step)


def test_500_columns(spark, step, folder):
    rows = max(20, ROWS // 50)
    numbers(spark, step, rows).selectExpr(*(f"n + {i} c{i}" for i in range(500))).write.parquet(
        folder
    )
    assert_total(spark.read.parquet(folder).selectExpr("c499 n"), step, added=499, rows=rows)


def test_100_steps(spark, step):
    frame = numbers(spark, step)
    for _ in range(100):
        frame = frame.withColumn("n", F.col("n") + 1)
    assert_total(frame, step, added=100)
