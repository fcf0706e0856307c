"""The markers, and what they mean for a session that the suite makes for itself."""

from __future__ import annotations

import contextlib
import sys
from typing import Any

import pytest

from pytest_touchpaper import settings
from pytest_touchpaper.options import OPTIONS

#: Set on a test whose session comes from the plugin's `spark` fixture.
SERVED = pytest.StashKey[bool]()


def pytest_configure(config: pytest.Config) -> None:
    for marker in (
        "spark_unit: a test on small data, which always runs on this machine.",
        "spark_e2e: an end-to-end test, which --touchpaper-cluster moves to a cluster.",
        "spark_settings(dict): Spark settings for this test.",
    ):
        config.addinivalue_line("markers", marker)


def is_end_to_end(test: pytest.Item) -> bool:
    """The nearest marker decides."""
    tiers = (m.name for m in test.iter_markers() if m.name in ("spark_unit", "spark_e2e"))
    return next(tiers, None) == "spark_e2e"


def _running_session() -> Any:
    sql = sys.modules.get("pyspark.sql")
    try:
        session = sql and sql.SparkSession.active()
    except Exception:  # Each version has its own class of error for there being none.
        return None
    return session if session and settings.is_live(session) else None


@pytest.hookimpl(trylast=True)  # When the fixtures are set up.
def pytest_runtest_setup(item: pytest.Item) -> None:
    if not item.stash.get(SERVED, False):
        _apply_to_own_session(item)


def _apply_to_own_session(test: pytest.Item) -> None:
    on_cluster = "cluster" in test.config.stash[OPTIONS].values
    unit = test.get_closest_marker("spark_unit") and not is_end_to_end(test)
    if on_cluster and unit and _running_session():
        pytest.fail(
            "spark_unit cannot apply: the cluster option has moved the suite's own session."
            " Run the tiers apart, with -m spark_e2e, or use the plugin's spark fixture.",
            pytrace=False,
        )
    wanted = settings.from_markers(test)
    if wanted:
        session = _running_session()
        if session is None:
            pytest.fail(
                "spark_settings cannot apply: no session is running when this test starts.",
                pytrace=False,
            )
        undo = contextlib.ExitStack()
        test.addfinalizer(undo.close)
        undo.enter_context(settings.applied(session, wanted))
