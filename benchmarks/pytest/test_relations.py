from pyspark.sql import functions as F
from sales import ROWS, SHOPS, grouped, rows


def test_aggregate(sales, n):
    result = sales.groupBy(F.col("id") % (n + 2)).agg(F.sum("units"), F.max("price"))
    assert rows(result) == [
        (key, sum(s.units for s in group), max(s.price for s in group))
        for key, group in grouped(lambda s: s.id % (n + 2))
    ]


def test_join(spark, sales, n):
    staff = {shop: n + i for i, shop in enumerate(SHOPS[:3])}
    shops = spark.createDataFrame(list(staff.items()), "shop string, staff int")
    result = sales.where(F.col("id") > n).join(shops, "shop", "left").select("id", "staff")
    assert rows(result) == [(s.id, staff.get(s.shop)) for s in ROWS if s.id > n]


def test_except(sales, n):
    pairs = sales.select("shop", "units")
    result = pairs.subtract(sales.where(F.col("id") <= n).select("shop", "units"))
    assert rows(result) == sorted(
        {(s.shop, s.units) for s in ROWS} - {(s.shop, s.units) for s in ROWS if s.id <= n}
    )


def test_subquery(spark, sales, n):
    sales.createOrReplaceTempView("sales")
    result = spark.sql(
        f"SELECT id FROM sales WHERE units > (SELECT avg(units) FROM sales WHERE id > {n})"
    )
    mean = sum(s.units for s in ROWS[n + 1 :]) / len(ROWS[n + 1 :])
    assert rows(result) == [(s.id,) for s in ROWS if s.units > mean]
