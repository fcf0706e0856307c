from pathlib import Path


def sales(spark):
    schema = "day int, units int, cents int"
    return spark.read.csv("data/sales.csv", schema=schema, header=True)


def weekly_revenue(spark):
    query = Path(__file__).with_name("weekly_revenue.sql").read_text()
    return spark.sql(query, sales=sales(spark))
