"""The part of the `python-calls` shortcut that remembers what a name is in the JVM."""

from __future__ import annotations

from typing import Any

import pytest

#: Any other class may come and go with a session's jars, or differ from one thread to the next.
_PERMANENT = (
    "org.apache.spark.",
    "java.",
    "scala.",
    "dev.touchpaper.core.",
    "dev.touchpaper.engine.",
)

saved = 0


def remember(patches: pytest.MonkeyPatch, self_check: bool) -> None:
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
        global saved
        known = client.__dict__.setdefault("_touchpaper_lookups", {})
        if not command.startswith(protocol.REFLECTION_COMMAND_NAME):
            if command.startswith(protocol.JVMVIEW_COMMAND_NAME):
                known.clear()
            return send(client, command, *more, **named)
        kind, verb, name, rest = command.split("\n", 3)
        remembered = known.get(command)
        if remembered is not None:
            saved += 1
            if self_check and remembered != (answer := send(client, command, *more, **named)):
                known.clear()
                _report_difference(name, remembered, answer)
            return remembered
        answer = send(client, command, *more, **named)
        if not (
            answer.removeprefix(is_class).startswith(_PERMANENT) or name.startswith(_PERMANENT)
        ):
            return answer
        if answer.startswith((is_class, is_method)):
            known[command] = answer
        if answer == is_class + name and "$" not in name:
            while "." in name:
                name = name.rpartition(".")[0]
                package = "\n".join([kind, verb, name, rest])
                if package not in known and send(client, package) == is_package:
                    known[package] = is_package
        return answer

    patches.setattr(GatewayClient, "send_command", send_command)


def _report_difference(name: str, remembered: str, answer: str) -> None:
    """Through the engine, which counts it even if a test swallows the error."""
    from pyspark import SparkContext

    difference = f"the lookup of {name} gave {remembered}, and Spark's {answer}"
    if SparkContext._jvm is not None:
        own = SparkContext._jvm.dev.touchpaper
        own.engine.support.SelfCheck.differs(own.core.settings.Shortcut.PYTHON_CALLS, difference)
    raise AssertionError(f"self-check failed for python-calls: {difference}")
