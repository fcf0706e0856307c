"""PySpark turns timestamps into naive datetimes, and back, in this process's time zone."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator

import pytest

_reread = getattr(time, "tzset", lambda: None)  # Windows has none.


@contextlib.contextmanager
def utc() -> Iterator[None]:
    try:
        with pytest.MonkeyPatch.context() as patches:
            patches.setenv("TZ", "UTC")
            _reread()
            yield
    finally:
        _reread()
