"""3,000 queries, no two with the same generated code. It runs only when it is named."""

import pytest
from pyspark.sql import functions as F

BATCH = 500


@pytest.mark.parametrize("factor", range(6 * BATCH))
def test_aggregate(spark, factor, record_property):
    record_property("part", f"batch {1 + factor // BATCH}")
    totals = spark.range(20).groupBy(F.col("id") % 2).agg(F.sum(F.col("id") * factor)).collect()
    assert sum(row[1] for row in totals) == 190 * factor
