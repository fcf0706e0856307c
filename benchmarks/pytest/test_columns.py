from pyspark.sql import Window
from pyspark.sql import functions as F
from sales import ROWS, grouped, rows


def test_projection(sales, n):
    result = sales.where(F.col("id") % (n + 2) != 1).select(
        "id", F.upper("shop"), F.when(F.col("units") > n % 9, F.col("price") * n).otherwise(0.0)
    )
    assert rows(result) == [
        (s.id, s.shop.upper(), s.price * n if s.units > n % 9 else 0.0)
        for s in ROWS
        if s.id % (n + 2) != 1
    ]


def test_window(sales, n):
    so_far = Window.partitionBy("shop").orderBy("id").rowsBetween(-n, 0)
    result = sales.select("id", F.sum("units").over(so_far))
    assert rows(result) == sorted(
        (sale.id, sum(s.units for s in group[max(0, i - n) : i + 1]))
        for _, group in grouped(lambda s: s.shop)
        for i, sale in enumerate(group)
    )


def test_pipeline(sales, n):
    result = (
        sales.withColumn("kind", F.split("item", " ")[1])
        .withColumn("total", F.col("units") * F.col("price"))
        .where(F.col("id") >= n)
        .withColumnRenamed("shop", "place")
        .groupBy("kind")
        .agg(F.sum("total").alias("total"), F.countDistinct("place").alias("places"))
        .orderBy("kind")
    )
    assert [tuple(row) for row in result.collect()] == [
        (kind, sum(s.units * s.price for s in group), len({s.shop for s in group}))
        for kind, group in grouped(lambda s: s.item.split()[1], ROWS[n:])
    ]
