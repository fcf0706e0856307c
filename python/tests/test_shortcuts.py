"""What the Python shortcuts must not take for granted."""

SUITE = """
import pytest
from pyspark import SparkConf, SparkContext
from pyspark.serializers import MarshalSerializer
from pyspark.sql import SparkSession

def context(settings=(), **more):
    return SparkContext("local[1]", conf=SparkConf().setAll(settings), **more)

def test_another_serializer():
    with context(serializer=MarshalSerializer()) as sc:
        assert SparkSession(sc).createDataFrame([(1, "a")]).collect() == [(1, "a")]

def test_workers_that_cannot_start(monkeypatch):
    monkeypatch.setenv("PYSPARK_PYTHON", "no-such-python")
    with context() as sc, pytest.raises(Exception, match="no-such-python"):
        SparkSession(sc).createDataFrame([(1, "a")]).collect()

# pandas is preloaded for the third daemon of a kind.
@pytest.mark.parametrize("daemon", range(3))
def test_a_memory_limit(daemon):
    with context([("spark.executor.pyspark.memory", "256m")]) as sc:
        # Not a UDF: on plain PySpark 4.3 that imports Arrow, which alone passes the limit.
        sizes = sc.parallelize([50_000_000]).map(lambda size: len(bytearray(size)))
        assert sizes.collect() == [50_000_000]

@pytest.mark.parametrize("daemon", range(3))
def test_a_shipped_module_beats_an_installed_one(tmp_path, daemon):
    (tmp_path / "pytz.py").write_text("__version__ = 'shipped'")
    with context() as sc:
        sc.addPyFile(str(tmp_path / "pytz.py"))
        versions = sc.parallelize([0]).map(lambda _: __import__("pytz").__version__)
        assert versions.collect() == ["shipped"]

def test_the_self_check_finds_a_wrong_lookup():
    with context() as sc:
        sc._jvm.java.util.BitSet
        known = sc._gateway._gateway_client._touchpaper_lookups
        known.update({k: "ycjava.util.Date" for k in known if "java.util.BitSet" in k})
        with pytest.raises(AssertionError, match="self-check failed for python-calls"):
            sc._jvm.java.util.BitSet
"""


def test_a_suite_that_departs_from_the_defaults(pytester, run):
    pytester.makepyfile(SUITE)
    result = run("--touchpaper-self-check")
    result.assert_outcomes(passed=9)
    result.stdout.fnmatch_lines(["Touchpaper: *self-check found 1 differences*"])
