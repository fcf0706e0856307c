import json
from functools import cache
from pathlib import Path

from pyspark.sql import functions as F


@cache
def discounts():
    """Percentages, by the least number of units that earns each."""
    return json.loads(Path("data/discounts.json").read_text())


def with_totals(orders):
    percent = F.lit(0)
    for tier in discounts():
        percent = F.when(F.col("units") >= tier["units"], tier["percent"]).otherwise(percent)
    return orders.withColumn("total", F.col("units") * F.col("cents") * (100 - percent) / 100)
