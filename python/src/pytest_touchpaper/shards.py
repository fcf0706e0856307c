"""`--shard I/N`: the runner's way of splitting a suite, by class or module."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import pytest

from pytest_touchpaper import java
from pytest_touchpaper.times import scope_of

#: Whether another shard has tests, so that having none here is no mistake.
ELSEWHERE = pytest.StashKey[bool]()
ADVICE = pytest.StashKey[list[str]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("touchpaper").addoption
    add("--touchpaper-shard", metavar="I/N", help="Only this machine's share of the tests.")
    add("--touchpaper-timings", metavar="FILE", help="Times that can balance the shards.")
    add("--touchpaper-save-timings", metavar="FILE", help="Write this run's times.")


def _ask(question: str, config: pytest.Config, scopes: Iterable[str] = ()) -> list[str]:
    timings = config.getoption("touchpaper_timings")
    files = [str(config.invocation_params.dir / timings)] if timings else []
    return java.ask(question, config.getoption("touchpaper_shard"), *files, lines=scopes)


def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    if config.getoption("touchpaper_shard"):
        # A mistake is better found before the workers start.
        config.stash[ADVICE] = _ask("check-shard", config)


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    for line in config.stash.get(ADVICE, []):
        terminalreporter.write_line(f"Touchpaper: {line}")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if config.getoption("touchpaper_shard"):
        own = set(_ask("shard", config, {scope_of(item.nodeid) for item in items}))
        others = [item for item in items if scope_of(item.nodeid) not in own]
        items[:] = [item for item in items if scope_of(item.nodeid) in own]
        config.hook.pytest_deselected(items=others)
        config.stash[ELSEWHERE] = bool(others)
        getattr(config, "workeroutput", {})["touchpaper_elsewhere"] = bool(others)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node: Any) -> None:
    if getattr(node, "workeroutput", {}).get("touchpaper_elsewhere"):
        node.config.stash[ELSEWHERE] = True


def pytest_sessionfinish(session: pytest.Session) -> None:
    empty = session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED
    if empty and session.config.stash.get(ELSEWHERE, False):
        session.exitstatus = pytest.ExitCode.OK
