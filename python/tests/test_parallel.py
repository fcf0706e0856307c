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
    advice = run("--shard=1/2", "--touchpaper-timings=times", spark=False).stdout.str()
    (digest,) = re.findall(r"--shard I/2@(\w+)", advice)
    balanced = ["-rp", f"--shard=1/2@{digest}", "--touchpaper-timings=times"]
    assert set(modules_that_ran(run(*balanced, spark=False))) == {"test_c"}
    (pytester.path / "times").write_text(saved)
    run(*balanced, spark=False).stderr.fnmatch_lines([f"*timings {digest}, and this machine has*"])
    run("--shard=3/2", spark=False).stderr.fnmatch_lines(["*a shard is I/N*"])


def test_no_module_is_left_out_by_machines_with_different_times(pytester, run):
    ran = []
    for index, longest in enumerate("ab", start=1):
        lines = [f"{900 if name == longest else 1} test_{name}.py" for name in "abcd"]
        (pytester.path / "times").write_text("\n".join(lines))
        result = run("-rp", f"--shard={index}/2", "--touchpaper-timings=times", spark=False)
        ran += set(modules_that_ran(result))
    assert sorted(ran) == [f"test_{name}" for name in "abcd"]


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
