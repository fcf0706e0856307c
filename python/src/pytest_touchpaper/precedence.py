"""Lets the suite's own plugins beat this one, though pytest prefers whichever loads last."""

from __future__ import annotations

import inspect
from collections.abc import Collection
from types import ModuleType
from typing import Any

import pytest
from _pytest.fixtures import getfixturemarker


def _package_of(plugin: object) -> str:
    return str(getattr(plugin, "__name__", type(plugin).__module__)).partition(".")[0]


def repeat_earlier_fixtures(plugins: pytest.PytestPluginManager, names: Collection[str]) -> None:
    """Registers once more the fixtures of these names that other plugins have already defined."""
    for plugin_name, plugin in plugins.list_name_plugin():
        # A conftest.py's fixtures win as it is, and only in its own folder.
        is_conftest = plugin_name.endswith("conftest.py")
        if plugin is None or is_conftest or _package_of(plugin) in ("_pytest", __package__):
            continue
        repeated = ModuleType(f"touchpaper-after-{plugin_name}")
        for attribute in dir(plugin):
            marker = getfixturemarker(inspect.getattr_static(plugin, attribute, None))
            if marker is not None and any(name == (marker.name or attribute) for name in names):
                setattr(repeated, attribute, getattr(plugin, attribute))
                if not plugins.is_registered(repeated):
                    plugins.register(repeated)


def is_left_to_xdist(hook: Any) -> bool:
    """Whether only pytest-xdist and this plugin implement one of pytest-xdist's hooks."""
    return all(_package_of(each.plugin) in ("xdist", __package__) for each in hook.get_hookimpls())
