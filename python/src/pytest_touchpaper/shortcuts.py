"""The shortcuts that PySpark's own side needs. docs/engine.md lists them with the others.

Each wraps a function that only PySpark calls, so the call sites that it records stay the user's.
"""

from __future__ import annotations

import datetime
import decimal
import threading
from collections.abc import Iterable
from typing import Any

import pytest

from pytest_touchpaper.options import Options

_PLAIN_TYPES = {
    *(type(None), bool, int, float, str, bytes, bytearray, decimal.Decimal),
    *(datetime.date, datetime.datetime, datetime.time, datetime.timedelta),
}

lookups_saved = 0


def install(options: Options, patches: pytest.MonkeyPatch) -> None:
    if options.has_shortcut("python-rows"):
        _read_lists_in_the_jvm(patches)
    if options.has_shortcut("python-calls"):
        _remember_lookups(patches)
        _stop_without_waiting(patches)


def _read_lists_in_the_jvm(patches: pytest.MonkeyPatch) -> None:
    """The engine's `pythonrows` package says why nothing observable changes."""
    from py4j.java_gateway import JavaClass
    from pyspark.sql import Row, SparkSession

    create = SparkSession._createFromLocal

    def is_plain(value: Any) -> bool:
        kind = type(value)
        if kind is dict:
            return all(map(is_plain, value.items()))
        return kind in _PLAIN_TYPES or (kind in (tuple, list, Row) and all(map(is_plain, value)))

    def create_from_local(session: Any, data: Iterable[Any], schema: Any) -> tuple[Any, Any]:
        rows = list(data)
        rdd, struct = create(session, rows, schema)
        # A row, whatever its class, becomes a tuple before it is pickled.
        plain = all(is_plain(tuple(row) if isinstance(row, tuple) else row) for row in rows)
        hooks = getattr(session._jvm, "dev.touchpaper.engine.shortcuts.pythonrows.RowHooks")
        if plain and isinstance(hooks, JavaClass) and not session._sc.profiler_collector:
            rebatched = rdd._pickled()
            if rebatched is not rdd:
                hooks.passThrough(rebatched._jrdd)
            return rebatched, struct
        return rdd, struct

    patches.setattr(SparkSession, "_createFromLocal", create_from_local)


def _remember_lookups(patches: pytest.MonkeyPatch) -> None:
    """Py4J asks the JVM what each part of a name is, each time that the name is used.

    That a name is a class or a static method stays true until something is imported. That it is a
    package is Py4J's answer for any unknown name, and holds only once a class is found in it.
    """
    from py4j import protocol
    from py4j.java_gateway import GatewayClient

    send = GatewayClient.send_command
    success = protocol.SUCCESS
    is_class, is_method = success + protocol.CLASS_TYPE, success + protocol.METHOD_TYPE
    is_package = success + protocol.PACKAGE_TYPE

    def send_command(client: Any, command: str, *more: Any, **named: Any) -> Any:
        global lookups_saved
        known = client.__dict__.setdefault("_touchpaper_lookups", {})
        if not command.startswith(protocol.REFLECTION_COMMAND_NAME):
            if command.startswith(protocol.JVMVIEW_COMMAND_NAME):
                known.clear()
            return send(client, command, *more, **named)
        if command in known:
            lookups_saved += 1
            return known[command]
        answer = send(client, command, *more, **named)
        if answer.startswith((is_class, is_method)):
            known[command] = answer
        kind, verb, name, rest = command.split("\n", 3)
        if answer == is_class + name and "$" not in name:
            while "." in name:
                name = name.rpartition(".")[0]
                package = "\n".join([kind, verb, name, rest])
                if package not in known and send(client, package) == is_package:
                    known[package] = is_package
        return answer

    patches.setattr(GatewayClient, "send_command", send_command)


def _stop_without_waiting(patches: pytest.MonkeyPatch) -> None:
    """The accumulator server has had every update by then, and notices its end within a second."""
    from pyspark import accumulators

    # Spark 4.1 renamed it.
    server = getattr(accumulators, "AccumulatorTCPServer", None) or accumulators.AccumulatorServer
    shutdown = server.shutdown

    def shutdown_later(self: Any) -> None:
        self.server_shutdown = True
        threading.Thread(target=shutdown, args=[self], daemon=True).start()

    patches.setattr(server, "shutdown", shutdown_later)
