"""The engine's options, as the Java side declares them, and the plugin's own."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import NamedTuple

import pytest

from pytest_touchpaper import java


class Declaration(NamedTuple):
    name: str
    variable: str
    label: str
    description: str

    @property
    def key(self) -> str:
        return "touchpaper_" + self.name.replace("-", "_")


DECLARED = [
    Declaration(*line.split("\t"))
    for line in (java.LIB / "options.tsv").read_text("utf-8").splitlines()
]


def declare(parser: pytest.Parser) -> None:
    add = parser.getgroup("touchpaper").addoption
    add("--no-touchpaper", action="store_true", help="Run plain Spark.")
    add("--touchpaper-daemon", action="store_true", help="Keep the JVM warm, even on CI.")
    add("--touchpaper-no-daemon", action="store_true", help="Use a new JVM, and keep none.")
    for option in DECLARED:
        flag = f"--touchpaper-{option.name}"
        if option.label:
            add(flag, metavar=option.label, help=option.description)
        else:
            add(flag, action="store_const", const="true", help=option.description)
        parser.addini(option.key, option.description)


@dataclass(frozen=True)
class Options:
    enabled: bool
    #: None leaves it to whether this is CI.
    daemon: bool | None
    #: Left out of the text that a traceback shows, since a URL may hold credentials.
    values: dict[str, str] = field(repr=False)

    @staticmethod
    def read(config: pytest.Config) -> Options:
        """A flag beats the environment, which beats the ini file."""
        flags = config.known_args_namespace
        if flags.touchpaper_daemon and flags.touchpaper_no_daemon:
            raise pytest.UsageError("--touchpaper-daemon and --touchpaper-no-daemon contradict")
        values = {}
        for option in DECLARED:
            # A test that runs pytest expects the tests that it gives it to run.
            is_inherited = option.name == "changed" and "PYTEST_CURRENT_TEST" in os.environ
            variable = None if is_inherited else os.environ.get(option.variable)
            given = getattr(flags, option.key) or variable
            value = given or config.getini(option.key)
            if value and option.label == "DIR":
                value = (config.invocation_params.dir if given else config.rootpath) / value
            if value:
                values[option.name] = str(value).strip()
        return Options(
            # `touchpaper verify` sets the variable for its plain side.
            enabled=not flags.no_touchpaper and "TOUCHPAPER_PLAIN" not in os.environ,
            daemon=False if flags.touchpaper_no_daemon else flags.touchpaper_daemon or None,
            values=values,
        )

    @property
    def variables(self) -> dict[str, str]:
        return {o.variable: self.values[o.name] for o in DECLARED if o.name in self.values}

    def has_shortcut(self, name: str) -> bool:
        disabled = {each.strip() for each in self.values.get("disable", "").split(",")}
        return not disabled & {name, "all"}


OPTIONS = pytest.StashKey[Options]()
