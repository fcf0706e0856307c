"""An expected value is never rounded, cut or cast into agreement."""

import json
import random
from collections import namedtuple
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from types import SimpleNamespace

import pytest
from pyspark.sql import Row
from pyspark.sql.types import ArrayType, DoubleType, StructType, UserDefinedType
from pytest_touchpaper import assert_that, read_csv, read_json, read_parquet, table

MONEY = "cast(1.01 as decimal(9,2)) x"
NOON = datetime(2024, 1, 31, 12)


def select(spark, columns):
    return spark.sql(f"select {columns} from values (0)")


def verdict(check, expected):
    try:
        check.is_equal_to(expected)
    except AssertionError:
        check.is_not_equal_to(expected)
        return False
    return True


@pytest.mark.parametrize(
    ("columns", "row", "equal"),
    [
        (MONEY, (Decimal("1.005"),), False),
        (MONEY, (Decimal("1.010"),), True),
        ("cast(null as decimal(9,2))", (Decimal("NaN"),), False),
        ("1 n", (1, 2), False),
        ("1 n", {"n": 1, "m": 2}, False),
        ("1 n", (True,), False),
        ("1 id, cast(null as int) total", {"id": 1, "totl": 99}, False),
        ("1 id, cast(null as int) total", {"total": None, "id": 1}, True),
        ("date'2024-01-31'", (NOON,), False),
        ("'7'", (7,), False),
        ("'true'", (True,), False),
        ("'a'", (b"a",), False),
        ("1 low, 9 high", Row(high=1, low=9), False),
        ("1 low, 9 high", Row(low=1, high=9), True),
        ("1 low, 9 high", namedtuple("Range", "high low")(1, 9), False),
        ("named_struct('low', 1, 'high', 9)", (Row(high=1, low=9),), False),
        ("array(named_struct('a', 1))", ([{"a": 1, "b": 2}],), False),
        ("map(date'2024-01-31', named_struct('a', 1d))", ({NOON.date(): {"a": 1}},), True),
        ("0 n", (None,), False),
        ("10d", (10,), True),
        ("0.1f", (0.1,), True),
        ("0.1f", (0.10000000001,), False),
        ("date'1582-10-10'", (date(1582, 10, 15),), False),
        ("timestamp'1582-10-10'", (datetime(1582, 10, 15),), False),
        ("timestamp'0001-01-01'", (datetime(1, 1, 1),), True),
        ("timestamp'2024-01-31 12:00'", (NOON.replace(tzinfo=timezone.utc),), True),
        ("timestamp_ntz'2024-01-31 12:00'", (NOON.replace(tzinfo=timezone.utc),), False),
        ("interval 1 day", (timedelta(hours=25),), False),
        ("interval -1.5 seconds", (timedelta(seconds=-1.5),), True),
    ],
)
def test_a_listed_row_is_compared_as_written(spark, columns, row, equal):
    assert verdict(assert_that(select(spark, columns)), [row]) == equal


def test_collected_rows_keep_their_names(spark):
    check = assert_that(select(spark, "1 low, 9 high"))
    assert not verdict(check, select(spark, "1 high, 9 low").collect())
    assert verdict(check.ignoring_column_order(), select(spark, "9 high, 1 low").collect())


def test_a_null_may_stand_in_an_ignored_column_that_allows_none(spark):
    assert verdict(assert_that(select(spark, "1 id, 'a' s")).ignoring_columns("id"), [(None, "a")])


def test_a_variant_keeps_its_type(spark):
    if spark.version < "4":
        pytest.skip("Spark 4 has variants")
    day = select(spark, "cast(date'2024-01-31' as variant) v")
    text = select(spark, "cast('2024-01-31' as variant) v")
    assert verdict(assert_that(day), day.collect())
    assert not verdict(assert_that(day), text.collect())
    assert not verdict(assert_that(day), text)


class PointType(UserDefinedType):
    @classmethod
    def sqlType(cls):
        return ArrayType(DoubleType(), False)

    @classmethod
    def module(cls):
        return __name__

    def serialize(self, point):
        return point.coordinates

    def deserialize(self, coordinates):
        return Point(*coordinates)


class Point:
    __UDT__ = PointType()

    def __init__(self, *coordinates):
        self.coordinates = list(coordinates)


def test_a_type_that_only_python_defines(spark):
    schema = StructType().add("p", PointType()).add("ps", ArrayType(PointType()))
    rows = [(Point(1.0, 2.0), [Point(3.0)])]
    points = spark.createDataFrame(rows, schema)
    assert verdict(assert_that(points), points)
    assert verdict(assert_that(points), rows)
    assert not verdict(assert_that(points), [(Point(1.0, 2.5), [Point(3.0)])])
    with pytest.raises(AssertionError, match=r"p: \[1.0, 2.0\]"):
        assert_that(points).is_empty()


def test_varchar(spark, tmp_path):
    spark.sql("create table declared using parquet as select 1 n").collect()
    spark.sql("alter table declared add column s varchar(5)")
    assert_that(spark.table("declared")).has_schema("n int, s varchar(5)")
    (tmp_path / "a.csv").write_text("s\nabc")
    read = read_csv(spark, tmp_path / "a.csv", "s varchar(5)")
    assert verdict(assert_that(read), table(spark, "| s: varchar(5) |\n| abc |"))


def test_pandas_is_named(spark):
    frame = pytest.importorskip("pandas").DataFrame({"id": [0]})
    with pytest.raises(TypeError, match=r"not pandas\.DataFrame"):
        assert_that(frame)
    with pytest.raises(TypeError, match=r"not with pandas\.DataFrame"):
        assert_that(spark.range(1)).is_equal_to(frame)


def test_an_ordinary_csv(spark, tmp_path):
    (tmp_path / "a.csv").write_text("Orders\n\nName; Day\na\0b; 31 Jan 2024\n")
    read = read_csv(spark, tmp_path / "a.csv", "name string, day date")
    assert read.collect() == [("a\0b", date(2024, 1, 31))]


@pytest.mark.parametrize(
    ("read", "cause"),
    [
        (read_parquet, "Parquet"),
        (lambda spark, file: read_csv(spark, file, "id lung"), "id lung"),
        (lambda spark, file: read_json(spark, file, "id"), "schema"),
        (lambda spark, file: read_json(spark, file, StructType()), "must be a string"),
        (lambda spark, _: assert_that(spark.range(1)).has_schema("id lung"), "id lung"),
    ],
)
def test_bad_input_is_a_short_error(spark, tmp_path, read, cause):
    (tmp_path / "junk").write_text("id\n1\n")
    with pytest.raises(ValueError, match=cause) as error:
        read(spark, tmp_path / "junk")
    assert len(str(error.value)) < 600


# Two values that the type holds, and one that a conversion to it would turn into the first.
COLUMNS = {
    "decimal(9,2)": (Decimal("1.01"), Decimal("1.02"), Decimal("1.005")),
    "float": (16777216.0, 0.5, 16777217.0),
    "string": ("7", "07", 7),
    "date": (date(1582, 10, 15), date(1582, 10, 10), datetime(1582, 10, 15, 9, 30)),
}
NAMES = [f"c{i}" for i in range(len(COLUMNS))]
DDL = ", ".join(f"{name} {kind}" for name, kind in zip(NAMES, COLUMNS))
LISTS = {
    "tuples": tuple,
    "lists": list,
    "dicts": lambda row: dict(zip(NAMES, row)),
    "rows": lambda row: Row(*NAMES)(*row),
    "named tuples": lambda row: namedtuple("Cells", NAMES)(*row),
    "objects": lambda row: SimpleNamespace(**dict(zip(NAMES, row))),
}


def write(spark, file, form, rows):
    if form in LISTS:
        return [LISTS[form](row) for row in rows]
    if form == "json":
        file.write_text(json.dumps([dict(zip(NAMES, row)) for row in rows], default=str))
        return read_json(spark, file, DDL)
    cells = [["null" if cell is None else str(cell) for cell in row] for row in rows]
    if form == "csv":
        file.write_text("\n".join(",".join(line) for line in [NAMES, *cells]))
        return read_csv(spark, file, DDL, nullValue="null")
    header = [f"{name}: {kind}" for name, kind in zip(NAMES, COLUMNS)]
    text = "\n".join(f"| {' | '.join(line)} |" for line in [header, *cells])
    return text if form == "text" else table(spark, text)


@pytest.mark.parametrize("form", [*LISTS, "text", "frame", "csv", "json"])
def test_any_changed_cell_is_caught(spark, tmp_path, form):
    chance, file = random.Random(form), tmp_path / "expected"
    for column, (first, second, lookalike) in enumerate(COLUMNS.values()):
        rows = [[chance.choice(values[:2]) for values in COLUMNS.values()] for _ in range(3)]
        changed = rows[0]
        changed[column] = first
        check = assert_that(write(spark, file, "frame", rows))
        chance.shuffle(rows)
        check.is_equal_to(write(spark, file, form, rows))
        for other in (second, None, lookalike):
            if form not in LISTS and str(other) == str(first):
                continue  # In text, it is the same cell.
            changed[column] = other
            may_refuse = form not in LISTS and other is lookalike
            with pytest.raises((AssertionError, ValueError) if may_refuse else AssertionError):
                check.is_equal_to(write(spark, file, form, rows))
