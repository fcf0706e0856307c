"""The shortcuts that PySpark's own side needs. docs/engine.md lists them with the others.

Each wraps a function that only PySpark calls, so the call sites that it records stay the user's.
"""

from __future__ import annotations

from typing import Any

import pytest

from pytest_touchpaper import lookups, rows
from pytest_touchpaper.options import Options
from pytest_touchpaper.unmocked import Real


def install(options: Options, patches: pytest.MonkeyPatch) -> None:
    if options.has_shortcut("python-rows"):
        rows.read_lists_in_the_jvm(patches)
    if options.has_shortcut("python-calls"):
        lookups.remember(patches, self_check=options.values.get("self-check") == "true")
        _stop_without_waiting(patches)


def _stop_without_waiting(patches: pytest.MonkeyPatch) -> None:
    """The accumulator server has had every update by then, and notices its end within a second."""
    from pyspark import accumulators

    # Spark 4.1 renamed it.
    server = getattr(accumulators, "AccumulatorTCPServer", None) or accumulators.AccumulatorServer
    shutdown = server.shutdown

    def shutdown_later(self: Any) -> None:
        self.server_shutdown = True
        Real.start_thread(shutdown, (self,))

    patches.setattr(server, "shutdown", shutdown_later)
