import json
import re

import pytest


@pytest.fixture(autouse=True)
def suite(pytester):
    for name in "abcd":
        pytester.makepyfile(
            **{
                f"test_{name}": """
                import pytest
                @pytest.mark.parametrize("text", ["x::y", "z", "w"])
                def test_it(text): pass
                """
            }
        )


def modules_that_ran(result):
    return re.findall(r"(?m)^PASSED (test_\w)\.py", result.stdout.str())


def test_every_module_is_in_one_shard(run):
    results = [run("-rp", "--shard", f"{index}/5", spark=False) for index in range(1, 6)]
    shards = [set(modules_that_ran(result)) for result in results]
    assert sorted(name for shard in shards for name in shard) == [f"test_{n}" for n in "abcd"]
    assert set() in shards
    assert [result.ret for result in results] == [0] * 5


def test_shards_are_balanced_by_saved_times(pytester, run):
    run("--touchpaper-save-timings=times", spark=False)
    saved = (pytester.path / "times").read_text()
    (pytester.path / "times").write_text(re.sub(r"\d+ test_c", "9000 test_c", saved))
    first = run("-rp", "--shard=1/2", "--touchpaper-timings=times", spark=False)
    assert set(modules_that_ran(first)) == {"test_c"}
    run("--shard=3/2", spark=False).stderr.fnmatch_lines(["*a shard is I/N*"])


def test_a_suite_may_have_its_own_shard_option(pytester, run):
    pytester.makeconftest("def pytest_addoption(parser): parser.addoption('--shard')")
    run("--shard=mine", spark=False).assert_outcomes(passed=12)


def test_xdist_runs_the_longest_module_first_unless_told_otherwise(pytester, run):
    record = pytester.path / ".pytest_cache/v/touchpaper/times-1"
    record.parent.mkdir(parents=True)
    times = {"test_a.py::test_it[z]": 1, "test_b.py::test_it[z]": 1, "test_c.py::test_it[z]": 900}
    record.write_text(json.dumps(times))
    result = run("-n", "auto", "-v", "-rp", spark=False)
    result.stdout.fnmatch_lines(["*1 worker*", "*LongestScopeFirst*"])
    assert modules_that_ran(result)[:3] == ["test_c"] * 3
    run("-n", "1", "-v", "--dist=load", spark=False).stdout.fnmatch_lines(["*LoadScheduling*"])
