"""Brings Spark's Python workers to PyCharm's or VS Code's debugger, so that it stops in UDFs."""

from __future__ import annotations

import sys
from typing import Any


def variables() -> dict[str, str]:
    """For the engine's fork server. Empty unless pydevd is following this process's children."""
    patches: Any = sys.modules.get("_pydev_bundle.pydev_monkey")
    if patches is None or not hasattr(sys.modules["os"], "original_execv"):
        return {}
    # It cannot follow a child of the JVM's, but it says what such a child would have to run.
    attach = patches.patch_args([sys.executable, "-c", "pass"])[-1]
    return {} if attach == "pass" else {"TOUCHPAPER_DEBUGGER": attach}
