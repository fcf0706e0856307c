"""The `spark` fixture. A suite's own fixture of that name takes its place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

from pytest_touchpaper import markers, settings
from pytest_touchpaper.sessions import Sessions

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


@pytest.fixture(scope="session")
def _touchpaper_sessions(
    pytestconfig: pytest.Config, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Sessions]:
    sessions = Sessions(pytestconfig, tmp_path_factory)
    yield sessions
    sessions.close()


@pytest.fixture
def spark(request: pytest.FixtureRequest, _touchpaper_sessions: Sessions) -> Iterator[SparkSession]:
    """A session in the `unit` profile, which the test finds clean and leaves as it likes."""
    test = request.node
    test.stash[markers.SERVED] = True
    with _touchpaper_sessions.lend(
        markers.is_end_to_end(test), settings.from_markers(test)
    ) as lent:
        yield lent
