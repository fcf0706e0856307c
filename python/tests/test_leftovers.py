import re

SUITE = """
from pyspark.sql import SparkSession
from pyspark.sql.functions import col

def test_ordinary(tmp_path):
    spark = SparkSession.builder.master("local[1]").getOrCreate()
    root = spark._jvm.org.apache.logging.log4j.LogManager.getRootLogger()
    assert root.getLevel().toString() != "OFF"
    spark.sparkContext.setLogLevel("OFF")
    spark.createDataFrame([(1,)], "id long").write.parquet(str(tmp_path / "ids"))
    assert spark.read.parquet(str(tmp_path / "ids")).groupBy("id").count().count() == 1
    assert spark.range(2).where(col("id") > 0).count() == 1
    print("in JVM", spark._jvm.java.lang.ProcessHandle.current().pid())

def test_lasting():
    jvm = SparkSession.builder.master("local[1]").getOrCreate()._jvm
    types = jvm.org.apache.spark.sql.types.UDTRegistration
    assert not types.exists("a.B")
    types.register("a.B", "a.C")
    print("in JVM", jvm.java.lang.ProcessHandle.current().pid())
"""


def test_a_warm_jvm_is_reset_or_replaced(pytester, run, touchpaper):
    pytester.makepyfile(test_suite=SUITE)

    def jvm_of(tests, passed):
        result = run("-s", "--touchpaper-daemon", "-k", tests)
        result.assert_outcomes(passed=passed)
        return re.search(r"in JVM (\d+)", result.stdout.str()).group(1)

    try:
        first = jvm_of("ordinary", passed=1)
        assert jvm_of("ordinary or lasting", passed=2) == first
        assert jvm_of("lasting", passed=1) != first
    finally:
        touchpaper("stop")
