from collections import Counter

import pandas as pd
from pyspark.sql import functions as F
from sales import ROWS, grouped, rows


def test_udf(sales, n):
    label = F.udf(lambda item, units: f"{item[: 1 + n % 7]}:{units + n}", "string")
    assert rows(sales.select("id", label("item", "units"))) == [
        (s.id, f"{s.item[: 1 + n % 7]}:{s.units + n}") for s in ROWS
    ]


def test_pandas_udf(sales, n):
    if n % 2:

        @F.pandas_udf("double")
        def marked_up(price: pd.Series) -> pd.Series:
            return price + n

        assert rows(sales.select("id", marked_up("price"))) == [(s.id, s.price + n) for s in ROWS]
    else:

        def most(frame):
            return pd.DataFrame({"shop": [frame.shop[0]], "most": [frame.units.max() + n]})

        result = sales.groupBy("shop").applyInPandas(most, "shop string, most long")
        assert rows(result) == [
            (shop, max(s.units for s in group) + n) for shop, group in grouped(lambda s: s.shop)
        ]


def test_word_count(spark, n):
    lines = [s.item for s in ROWS[n:]]
    words = spark.sparkContext.parallelize(lines).flatMap(str.split)
    counts = words.map(lambda word: (word, 1)).reduceByKey(lambda a, b: a + b)
    assert dict(counts.collect()) == Counter(" ".join(lines).split())
