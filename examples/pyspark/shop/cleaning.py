from pyspark.sql import functions as F


def valid_orders(orders):
    return orders.where(F.col("units").between(1, 50)).where(F.col("sku").isNotNull())


def with_tidy_skus(orders):
    sku = F.upper(F.trim("sku"))
    return orders.withColumn("sku", F.lpad(F.substring(sku, 1, 4), 6, "0"))
