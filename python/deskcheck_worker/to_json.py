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

# The levels that an answer may put around a value.
ENVELOPE = 5


def to_json(value: Any) -> Any:
    """An object gives its public fields, a set is sorted, and a cycle is cut."""
    return Conversion().of(value, ())


class Conversion:
    """Stops some way past the limits, so that the Node process finds the value too large, and says so."""

    max_nesting = 0
    max_values = 0

    def __init__(self) -> None:
        self._left = 2 * self.max_values

    def of(self, value: Any, parents: tuple[int, ...]) -> Any:
        self._left -= 1
        if isinstance(value, enum.Enum):
            return self.of(value.value, parents)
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
        is_past_limit = self._left < 0 or len(parents) > self.max_nesting + ENVELOPE
        if is_past_limit or id(value) in parents or isinstance(value, type | types.ModuleType):
            return None
        try:
            return self._parts(value, (*parents, id(value)))
        except RecursionError:
            raise
        except Exception:
            # What cannot be looked at, such as a closed client, is left out. No tool asked for it.
            return None

    def _parts(self, value: Any, parents: tuple[int, ...]) -> Any:
        kind: Any = type(value)
        if issubclass(kind, Mapping) or (hasattr(kind, "keys") and hasattr(kind, "__getitem__")):
            return {str(to_json(key)): self.of(value[key], parents) for key in value.keys()}  # noqa: SIM118
        if issubclass(kind, set | frozenset):
            return sorted((self.of(part, parents) for part in value), key=str)
        if hasattr(kind, "_asdict"):
            return self.of(value._asdict(), parents)
        if issubclass(kind, list | tuple | deque):
            return [self.of(part, parents) for part in value]
        if hasattr(kind, "model_dump"):
            return self.of(value.model_dump(), parents)
        if dataclasses.is_dataclass(kind):
            return {field.name: self.of(getattr(value, field.name), parents) for field in dataclasses.fields(kind)}
        if hasattr(value, "__dict__"):
            return {name: self.of(part, parents) for name, part in vars(value).items() if not name.startswith("_")}
        return None if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__ else str(value)
