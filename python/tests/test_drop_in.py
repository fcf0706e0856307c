import re
import shutil
from pathlib import Path

import pytest

PROBES = Path(__file__).parent / "probes" / "test_probes.py"


def test_a_suite_sees_what_it_sees_on_plain_spark(pytester, run, monkeypatch):
    shutil.copy(PROBES, pytester.mkdir("out_of_workers_reach"))
    monkeypatch.setenv("SEEN", "plain")
    plain = run("--no-touchpaper")
    monkeypatch.setenv("SEEN", "engine")
    engine = run("--touchpaper-verbose")
    monkeypatch.setenv("SEEN", "checked")
    checked = run("--touchpaper-self-check")

    for result in (plain, engine, checked):
        result.assert_outcomes(passed=9)
    checked.stdout.re_match_lines([r"Touchpaper: .*self-check found 0 differences in [1-9]"])
    seen = {
        name: (pytester.path / name).read_text("utf-8").splitlines()
        for name in ("plain", "engine", "checked")
    }
    assert seen["engine"] == seen["plain"]
    assert seen["checked"] == seen["plain"]
    assert "Touchpaper" not in plain.stdout.str()
    [line] = [each for each in engine.outlines if each.startswith("Touchpaper: the engine ran")]
    assert "stood aside" not in line
    assert re.search(r"python-workers=[4-9] python-rows=[1-9] python-calls=[1-9]", line)


def test_a_suite_without_spark_pays_nothing(pytester, run, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(pytester.path / "no-java"))
    pytester.makepyfile(
        """
        import sys
        def test_it(): assert not {"pyspark", "py4j"} & set(sys.modules)
        """
    )
    result = run("-W", "error", spark=False)
    result.assert_outcomes(passed=1)
    assert "Touchpaper" not in result.stdout.str()


def test_a_mistyped_option_lists_the_valid_ones(run):
    result = run("--touchpaper-profile=fast", spark=False)
    assert result.ret == 4
    result.stderr.fnmatch_lines(["*unknown profile 'fast'; the valid ones are: exact, unit, e2e"])


def test_options_and_markers_reach_a_suites_own_session(pytester, run):
    pytester.makeini("[pytest]\ntouchpaper_profile = unit\nspark_options =\n spark.a: b=c")
    pytester.makepyfile(
        """
        import pytest

        @pytest.fixture(scope="module")
        def spark(spark_session): return spark_session

        @pytest.mark.spark_settings({"spark.sql.caseSensitive": True})
        def test_no_session(): pass

        @pytest.mark.spark_settings({"spark.sql.caseSensitive": True})
        def test_marker(spark): assert spark.conf.get("spark.sql.caseSensitive") == "true"

        def test_profile_and_pytest_sparks_defaults(spark, spark_context):
            assert spark.conf.get("spark.sql.caseSensitive") == "false"
            assert spark.conf.get("spark.sql.adaptive.enabled") == "false"
            assert spark.conf.get("spark.sql.catalogImplementation") == "hive"
            assert spark_context.getConf().get("spark.a") == "b=c"

        @pytest.mark.spark_settings({"spark.sql.globalTempDatabase": "other"})
        def test_static(spark): pass
        """
    )
    result = run()
    result.assert_outcomes(passed=2, errors=2)
    result.stdout.fnmatch_lines(
        [
            "spark_settings cannot apply: no session is running*",
            "The setting spark.sql.globalTempDatabase cannot apply*",
        ]
    )


def test_the_report_points_at_python_lines(pytester, run):
    pytester.makepyfile(
        test_waste="""
        @__import__("pytest").mark.parametrize("password", ["hush"])
        def test_it(spark, password):
            totals = spark.range(1000).selectExpr("id % 7 k").groupBy("k").count()
            totals.show()
            assert len(totals.collect()) == 7
        """
    )
    result = run("--touchpaper-report=out")
    result.assert_outcomes(passed=1)
    result.stdout.fnmatch_lines(["*test_waste.py:4*"])
    page = (pytester.path / "out" / "report.json").read_text("utf-8")
    assert "test_it[1]" in page
    assert "hush" not in page


@pytest.mark.long
def test_shake_finds_a_test_that_counts_on_an_order(pytester, run):
    pytester.makepyfile(
        test_order="""
        from pyspark.sql import functions as F
        def test_fragile(spark): assert spark.range(9).agg(F.first("id")).first()[0] == 0
        def test_sound(spark): assert spark.range(9).agg(F.min("id")).first()[0] == 0
        """
    )
    result = run("--shake", "--touchpaper-scratch=s3a://ada:hunter2@127.0.0.1/scratch")
    assert result.ret == 1
    result.stdout.fnmatch_lines(["reversed-rows: *", "*test_fragile: passed, now failed"])
    result.stdout.no_fnmatch_line("*test_sound*")
    result.stdout.fnmatch_lines(["*Reproduce: *s3a://[*][*][*]@127.0.0.1/scratch*"])
    result.stdout.no_fnmatch_line("*hunter2*")
