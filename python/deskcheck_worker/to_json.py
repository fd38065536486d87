"""Any value as JSON."""

import dataclasses
import datetime
import decimal
import enum
import math
import os
import types
import uuid
from collections import deque
from collections.abc import Mapping
from typing import Any

MAX_DEPTH = 100


def to_json(value: Any, parents: tuple[int, ...] = ()) -> Any:
    """An object gives its public fields, a set is sorted, and a cycle is cut."""
    if isinstance(value, enum.Enum):
        return to_json(value.value, parents)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="replace")
    if isinstance(value, decimal.Decimal | uuid.UUID | os.PathLike | datetime.timedelta | BaseException):
        return str(value)
    if id(value) in parents or len(parents) > MAX_DEPTH or isinstance(value, type | types.ModuleType):
        return None
    return _parts(value, (*parents, id(value)))


def _parts(value: Any, parents: tuple[int, ...]) -> Any:
    kind: Any = type(value)
    if issubclass(kind, Mapping) or (hasattr(kind, "keys") and hasattr(kind, "__getitem__")):
        return {str(to_json(key)): to_json(value[key], parents) for key in value.keys()}  # noqa: SIM118
    if issubclass(kind, set | frozenset):
        return sorted((to_json(part, parents) for part in value), key=str)
    if hasattr(kind, "_asdict"):
        return to_json(value._asdict(), parents)
    if issubclass(kind, list | tuple | deque):
        return [to_json(part, parents) for part in value]
    if hasattr(kind, "model_dump"):
        return to_json(value.model_dump(), parents)
    if dataclasses.is_dataclass(kind):
        return {field.name: to_json(getattr(value, field.name), parents) for field in dataclasses.fields(kind)}
    if hasattr(value, "__dict__"):
        return {name: to_json(part, parents) for name, part in vars(value).items() if not name.startswith("_")}
    return None if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__ else str(value)
