from pyspark.sql import functions as F
from sales import ROWS, rows


def test_parquet(spark, sales, n, tmp_path):
    path = str(tmp_path / "sales")
    sales.where(F.col("id") >= n).write.partitionBy("shop").parquet(path)
    result = spark.read.parquet(path).where(F.col("shop") != "east").select("id", "shop")
    assert rows(result) == [(s.id, s.shop) for s in ROWS[n:] if s.shop != "east"]


def test_cache(sales, n):
    cached = sales.where(F.col("id") % (n + 2) == 0).cache()
    kept = [s for s in ROWS if s.id % (n + 2) == 0]
    assert cached.count() == len(kept)
    assert cached.agg(F.sum("units")).first()[0] == sum(s.units for s in kept)
    cached.unpersist()
