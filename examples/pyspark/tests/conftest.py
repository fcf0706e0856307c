import pytest
from pyspark.sql import SparkSession


@pytest.fixture(scope="session")
def spark():
    session = SparkSession.builder.master("local[2]").getOrCreate()
    yield session
    session.stop()


@pytest.fixture
def orders(spark):
    units = [0, 1, 4, 5, 19, 20, 39, 40, 50, 51]
    rows = [(" tea-x", each, 200) for each in units] + [(None, 2, 300)]
    return spark.createDataFrame(rows, "sku string, units int, cents int")
