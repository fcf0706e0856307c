"""Writes a list of expected rows for the Java kit, with every value as the test gave it.

`createDataFrame` would round, cut and cast them to fit the schema. Here the schema only says what a
tuple, a dict or a naive datetime stands for. `ListedRowsJson` in Java reads the result.
"""

from __future__ import annotations

import array
import contextlib
import json
import time as clock
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyspark.sql.types import DataType, StructType


def to_json(rows: Sequence[Any], schema: StructType) -> str:
    only_column = schema[0].dataType if len(schema) == 1 else None
    return json.dumps([_struct(row, schema) or _value(row, only_column) for row in rows])


def _value(value: Any, kind: DataType | None) -> Any:
    from pyspark.sql import types

    if type(value).__module__ == "numpy" and not isinstance(kind, types.UserDefinedType):
        value = value.tolist()
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    if isinstance(kind, types.UserDefinedType):
        if getattr(value, "__UDT__", None) == kind:
            return _value(kind.serialize(value), kind.sqlType())
    elif isinstance(kind, types.StructType):
        return _struct(value, kind) or _other(value)
    elif isinstance(kind, types.ArrayType) and isinstance(value, (list, tuple, array.array)):
        if _names(value) is None:
            return [_value(element, kind.elementType) for element in value]
    elif isinstance(kind, types.MapType) and isinstance(value, Mapping):
        keys = [_value(key, kind.keyType) for key in value]
        return {"map": [keys, [_value(each, kind.valueType) for each in value.values()]]}
    return _scalar(value, isinstance(kind, types.TimestampType)) or _other(value)


def _struct(value: Any, kind: StructType) -> dict[str, Any] | None:
    kinds = {field.name: field.dataType for field in kind}
    names = _names(value)
    if isinstance(value, (tuple, list)):
        values = list(value)
    else:
        members = value if isinstance(value, Mapping) else _attributes(value)
        if members is None or not all(isinstance(name, str) for name in members):
            return None
        # These have no order of their own to be held to.
        names = [name for name in kinds if name in members]
        names += [name for name in members if name not in kinds]
        values = [members[name] for name in names]
    if names is None or names == kind.names:
        in_order = [field.dataType for field in kind] + [None] * len(values)
    else:
        in_order = [kinds.get(name) for name in names]
    return {"row": [names, [_value(*pair) for pair in zip(values, in_order)]]}


def _names(value: Any) -> list[str] | None:
    """Those of a Row or a named tuple."""
    if not isinstance(value, tuple):
        return None
    names = getattr(value, "__fields__", None) or getattr(type(value), "_fields", None)
    return None if names is None else list(names)


def _attributes(value: Any) -> Mapping[str, Any] | None:
    is_a_cell = hasattr(value, "__UDT__") or _scalar(value, False)
    return None if is_a_cell else getattr(value, "__dict__", None)


def _scalar(value: Any, is_instant: bool) -> dict[str, Any] | None:
    if isinstance(value, Decimal):
        return {"decimal": [str(value)]} if value.is_finite() else None
    if isinstance(value, (bytes, bytearray)):
        return {"binary": [value.hex()]}
    if isinstance(value, datetime):
        return _timestamp(value, is_instant)
    if isinstance(value, date):
        return {"date": [value.isoformat()]}
    if isinstance(value, time):
        return None if value.tzinfo else {"time": [value.isoformat()]}
    if isinstance(value, timedelta):
        nanos = value.microseconds * 1000 + getattr(value, "nanoseconds", 0)  # pandas has those.
        return {"duration": [value.days * 86_400 + value.seconds, nanos]}
    return _spark4_value(value)


def _spark4_value(value: Any) -> dict[str, Any] | None:
    """Known by name, since older versions of PySpark lack the classes."""
    if type(value).__module__ != "pyspark.sql.types":
        return None
    name = type(value).__name__
    if name == "VariantVal":
        return {"variant": [value.value.hex(), value.metadata.hex()]}
    if name in ("Geometry", "Geography"):
        return {name: [value.getBytes().hex(), value.getSrid()]}
    return None


def _timestamp(value: datetime, is_instant: bool) -> dict[str, Any] | None:
    if value != value:  # pandas' NaT.
        return None
    if value.utcoffset() is None and not is_instant:
        return {"local": [value.isoformat()]}
    nanos = value.microsecond * 1000 + getattr(value, "nanosecond", 0)
    whole = datetime.combine(value.date(), value.timetz()).replace(microsecond=0)
    if value.utcoffset() is not None:
        return {"instant": [int(whole.timestamp()), nanos]}
    # A naive one is in this process's zone, as it is to PySpark. Only timestamp() heeds which of a
    # repeated hour is meant, and only mktime() reaches the first and the last year.
    seconds = int(clock.mktime(whole.timetuple()))
    with contextlib.suppress(ValueError, OverflowError):
        seconds = int(whole.timestamp())
    is_skipped = clock.localtime(seconds)[:6] != whole.timetuple()[:6]
    return None if is_skipped else {"instant": [seconds, nanos]}


def _other(value: Any) -> dict[str, Any]:
    """A value that nothing in a DataFrame equals."""
    return {"other": [repr(value)]}
