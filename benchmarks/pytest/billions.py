"""The job that loses most without C2. It runs only when it is named."""

from pyspark.sql import functions as F

ROWS = 2_500_000_000


def test_aggregate(spark, record_property):
    record_property("part", "The large test")
    row = spark.range(ROWS).agg(F.sum(F.col("id") % 1000), F.max("id")).first()
    assert tuple(row) == (ROWS // 1000 * 499_500, ROWS - 1)
