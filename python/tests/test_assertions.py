from datetime import datetime, timedelta

import pytest
from pytest_touchpaper import assert_that, read_csv, read_json, read_parquet, table

NAN, INF = float("nan"), float("inf")


def same(check):
    return check


@pytest.mark.parametrize(
    ("schema", "actual", "expected", "options", "equal"),
    [
        ("x double", [(NAN,)], [(7.5,)], lambda a: a.with_absolute_tolerance(1e9), False),
        ("x double", [(INF,)], [(-INF,)], lambda a: a.with_relative_tolerance(0.9), False),
        ("x array<double>", [([2.0, NAN],)], [([2.0, NAN],)], same, True),
        ("x array<double>", [([2.0, NAN],)], [([NAN, 2.0],)], same, False),
        ("x binary", [(bytearray(b"\1\2"),)], [(bytearray(b"\1\2"),)], same, True),
        ("n int, s string", [(5, "red")], [(5, "blue")], same, False),
        ("s string", ["a", "a", "b"], ["a", "b", "b"], same, False),
        ("x int, x int", [(1, 3)], [(2, 3)], same, False),
        ("s string", ["a", "b"], ["b", "a"], same, True),
        ("s string", ["a", "b"], ["b", "a"], lambda a: a.with_strict_row_order(), False),
        ("x double", [(-0.0,)], [(0.0,)], same, True),
        ("x double", [(-0.0,)], [(0.0,)], lambda a: a.with_strict_zeros(), False),
        (
            "n int, s string",
            [(1, "x"), (2, "y")],
            [(2, "x"), (1, "y")],
            lambda a: a.ignoring_columns("n"),
            True,
        ),
        (
            "x double, s string",
            [(1.00, "b"), (1.01, "a")],
            [(1.01, "b"), (1.00, "a")],
            lambda a: a.with_absolute_tolerance(0.05),
            True,
        ),
        (
            "x double",
            [(0.0,), (0.1,)],
            [(0.1,), (0.2,)],
            lambda a: a.with_absolute_tolerance(0.15),
            True,
        ),
        (
            "m map<string, struct<x: double>>",
            [({"k": (1.0,)},)],
            [({"k": (1.4,)},)],
            lambda a: a.with_absolute_tolerance(1),
            True,
        ),
        (
            "t timestamp",
            [(datetime(2024, 1, 31, 9, 30, 0),)],
            [(datetime(2024, 1, 31, 9, 30, 1),)],
            lambda a: a.with_time_tolerance(timedelta(seconds=1)),
            True,
        ),
    ],
)
def test_equality_is_the_java_kits(spark, schema, actual, expected, options, equal):
    check = options(assert_that(spark.createDataFrame([tuple(row) for row in actual], schema)))
    expected = [tuple(row) for row in expected]
    passes, fails = check.is_equal_to, check.is_not_equal_to
    if not equal:
        passes, fails = fails, passes
    passes(expected)
    with pytest.raises(AssertionError):
        fails(expected)


def test_a_failure_is_the_kits_message_and_no_more(spark):
    actual = table(spark, "| id: long | amount: double |\n| 1 | 2.5 |\n| 3 | null |")
    with pytest.raises(AssertionError) as failure:
        assert_that(actual).with_key_columns("id").is_equal_to([(1, 2.0), (3, None)])
    assert str(failure.value).strip().splitlines() == [
        "The rows differ.",
        "Changed (1):",
        "  id: 1",
        "    amount: expected 2.0 but was 2.5",
    ]


def test_an_option_relaxes_one_thing_only(spark):
    actual = table(spark, "| x: decimal(9,4) | s: string not null |\n| 4 | a |")
    assert_that(actual).ignoring_column_order().is_equal_to(
        "| s: string | x: decimal(9,4) |\n| a | 4 |"
    )
    with pytest.raises(AssertionError, match="decimal"):
        assert_that(actual).is_equal_to("| x: decimal(6,1) | s: string |\n| 4 | a |")
    with pytest.raises(AssertionError, match="null"):
        assert_that(actual).with_strict_nullability().has_schema("x decimal(9,4), s string")


def test_the_other_checks(spark):
    numbers = spark.range(3)
    assert_that(numbers).has_schema(numbers.schema).has_row_count(3).is_not_empty()
    assert_that(numbers).with_driver_row_limit(1).contains_rows_of(spark.range(2))
    with pytest.raises(AssertionError, match="Expected 4 rows, but found 3"):
        assert_that(numbers).has_row_count(4)
    with pytest.raises(AssertionError, match="id: 0"):
        assert_that(numbers).is_empty()


def test_a_mistake_is_not_a_failed_assertion(spark):
    with pytest.raises(ValueError, match="typo"):
        assert_that(spark.range(1)).ignoring_columns("typo").is_equal_to([(0,)])
    with pytest.raises(ValueError, match="Line 2, column 'n'"):
        table(spark, "| n: int |\n| 1.5 |")
    with pytest.raises(TypeError, match="not list"):
        assert_that([1])


def test_files(spark, tmp_path):
    expected = "| id: long | name: string |\n| 1 | Zoë |\n| 2 | null |"
    (tmp_path / "a.csv").write_text("\ufeffname;id\r\nZoë;1\r\n;2\r\n", "utf-8")
    (tmp_path / "a.json").write_text('[{"id": 1, "name": "Zoë"}, {"id": 2}]', "utf-8")
    table(spark, expected).write.parquet(str(tmp_path / "a"))
    schema = "id long, name string"
    assert_that(read_csv(spark, tmp_path / "a.csv", schema, sep=";")).is_equal_to(expected)
    assert_that(read_json(spark, tmp_path / "a.json", schema)).is_equal_to(expected)
    assert_that(read_parquet(spark, tmp_path / "a")).is_equal_to(expected)
    with pytest.raises(ValueError, match=r"a\.json.*'name'"):
        read_json(spark, tmp_path / "a.json", "id long, name int")
