"""DataFrame fixtures that are built once."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any

import pytest

from pytest_touchpaper import settings
from pytest_touchpaper.stored import Stored

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

#: The types whose text tells one value from another.
_LITERALS = (type(None), bool, int, float, str, bytes, tuple, list, dict, set)

_DATASETS: set[Callable[..., Any]] = set()


def dataset(build: Callable[..., DataFrame]) -> Any:
    """Makes a fixture of a function that returns a DataFrame, and calls it once for the whole run.

    The function may take `spark` and other fixtures. It is called again for a test in which one of
    those has another parameter, definition or literal value.
    """
    names = list(inspect.signature(build).parameters)
    stored: dict[Hashable, Stored] = {}

    @functools.wraps(build)
    def serve(**fixtures: Any) -> DataFrame:
        request, spark = fixtures["request"], fixtures["spark"]
        sessions = request.getfixturevalue("_touchpaper_sessions")
        key = (sessions, sessions.url, *_inputs(names, request))
        if key not in stored:
            with settings.applied(spark, sessions.replaced):  # Not this test's, as it is shared.
                frame = build(**{name: fixtures[name] for name in names})
                stored[key] = Stored(frame, sessions.scratch)
        return stored[key].open(spark)

    del serve.__wrapped__
    # pytest finds in the signature which fixtures to set up, and so which parameters a test has.
    serve.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY)
            for name in dict.fromkeys(["request", "spark", *names])
        ]
    )
    _DATASETS.add(serve)
    return pytest.fixture(serve)


def _inputs(names: list[str], request: Any) -> Iterable[Hashable]:
    """What may make these fixtures, or those that they take, differ from one test to the next."""
    test = request.node
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    if "request" in names:
        yield test.nodeid
    for name, definition in _definitions(names, request).items():
        value = definition.cached_result[0] if definition.cached_result else None
        # The tests keep their parameters alive, so no two have one id.
        yield definition, id(parameters.get(name)), type(value) in _LITERALS and repr(value)
        if "spark" in definition.argnames and definition.func not in _DATASETS:
            yield frozenset(settings.from_markers(test).items())  # It was set up under these.


def _definitions(names: list[str], request: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    pending = list(names)
    while pending:
        name = pending.pop()
        if name not in found and name in request._fixture_defs:
            found[name] = request._fixture_defs[name]
            pending += found[name].argnames
    return found
