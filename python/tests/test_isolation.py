"""What one test leaves to the next, and what a dataset gives each."""

import datetime

import pytest
from pytest_touchpaper import dataset

twice = pytest.mark.parametrize("attempt", [1, 2])
BUILDS = []


@twice
def test_nothing_is_left_in_the_session(spark, tmp_path, attempt):
    from pyspark.sql.datasource import DataSource

    class Source(DataSource):
        pass

    context = spark.sparkContext
    bus = context._jsc.sc().listenerBus()
    sources = spark._jsparkSession.sessionState().dataSourceManager()
    assert context.getCheckpointDir() is None
    assert "SpillListener" not in bus.listeners().toString()
    assert not spark.getTags()
    assert not sources.dataSourceExists("Source")
    spark.sql("declare variable left_behind = 1")
    context.setCheckpointDir(str(tmp_path))
    bus.addToSharedQueue(spark._jvm.org.apache.spark.SpillListener())
    spark.addTag("left-behind")
    spark.dataSource.register(Source)


@pytest.fixture(scope="module")
def precious(tmp_path_factory):
    file = tmp_path_factory.mktemp("data") / "precious.json"
    file.write_text("{}")
    yield file
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    "catalog",
    [
        pytest.param(
            name, marks=pytest.mark.spark_settings({"spark.sql.catalogImplementation": name})
        )
        for name in ("hive", "hive", "in-memory", "in-memory")
    ],
)
def test_files_that_were_there_stay(spark, precious, catalog):
    assert precious.exists()
    location = f"location '{precious.parent}'"
    spark.sql("create table moved using json as select 1 n")
    spark.sql(f"alter table moved set {location}")
    spark.sql(f"create database d {location}")
    spark.sql("create table d.parted (n int, p int) using json partitioned by (p)")
    spark.sql("insert into d.parted values (1, 1)")
    spark.sql(f"alter table d.parted add partition (p = 2) {location}")


@pytest.fixture(params=[1, 2, 3])
def size(request):
    return request.param


@dataset
def sized(spark, size):
    BUILDS.append(size)
    return spark.range(size)


@dataset
def derived(sized, tmp_path):
    BUILDS.append("derived")
    return sized


@twice
def test_each_parameter_has_its_own_rows_built_once(derived, size, attempt):
    assert derived.count() == size
    assert BUILDS.count(size) == 1
    assert BUILDS.count("derived") == len(BUILDS) / 2


class TestAnotherDefinition:
    @pytest.fixture
    def size(self):
        return 7

    def test_it_has_its_own_rows(self, sized):
        assert sized.count() == 7


def rows(spark):
    """Later partitions are larger, and Spark reads the largest file first."""
    return spark.range(0, 10_001, 1, 4).selectExpr(
        "id",
        "array(named_struct('n', id)) nested",
        "repeat(md5(string(id)), int(id / 2500)) padding",
        "date'1582-10-10' day",
    )


@dataset
def large(spark):
    return rows(spark)


def test_a_large_dataset_keeps_its_order_and_schema(spark, large):
    assert large.schema == rows(spark).schema
    assert [row.id for row in large.collect()] == list(range(10_001))
    assert large.first().day == datetime.date(1582, 10, 10)
