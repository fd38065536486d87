"""What a type hint allows: as a JSON Schema, and as a check that converts JSON."""

import dataclasses
import datetime
import decimal
import enum
import inspect
import json
import sys
import types
import typing
import uuid
from collections import abc
from typing import Any

from .to_json import to_json

PLAIN: dict[Any, str] = {str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"}
FORMATS: dict[Any, str] = {
    datetime.date: "date",
    datetime.datetime: "date-time",
    datetime.time: "time",
    uuid.UUID: "uuid",
}
LISTS: tuple[Any, ...] = (list, tuple, set, frozenset, abc.Sequence, abc.Iterable)
MAPS: tuple[Any, ...] = (dict, abc.Mapping)
UNIONS = (typing.Union, types.UnionType)
MAX_DEPTH = 6


def hints_of(owner: Any) -> dict[str, Any]:
    """Each hint is read by itself, since one may name a type that is imported only for a type checker."""
    owner = inspect.unwrap(owner)
    scope = getattr(owner, "__globals__", None) or vars(sys.modules[owner.__module__])
    hints: dict[str, Any] = {}
    for part in reversed(getattr(owner, "__mro__", [owner])):
        for name, hint in inspect.get_annotations(part).items():
            try:
                hints |= typing.get_type_hints(types.SimpleNamespace(__annotations__={name: hint}), scope)
            except Exception:
                hints[name] = Any
    return hints


def _choices(hint: Any) -> list[Any] | None:
    if typing.get_origin(hint) is typing.Literal:
        return list(typing.get_args(hint))
    return list(hint) if isinstance(hint, enum.EnumMeta) else None


def _is_record(hint: Any) -> bool:
    return dataclasses.is_dataclass(hint) or typing.is_typeddict(hint) or hasattr(hint, "model_validate")


def schema_of(hint: Any, depth: int = 0) -> dict[str, Any]:
    origin, args = typing.get_origin(hint) or hint, typing.get_args(hint)
    if (choices := _choices(hint)) is not None:
        return {"enum": to_json(choices)}
    if origin in UNIONS:
        return {"anyOf": [schema_of(arg, depth) for arg in args]}
    if origin in LISTS:
        return {"type": "array", "items": schema_of(args[0], depth) if args else {}}
    if origin in MAPS:
        return {"type": "object"}
    if _is_record(origin) and depth < MAX_DEPTH:
        hints = hints_of(origin)
        names = getattr(origin, "model_fields", hints)
        return {"type": "object", "properties": {name: schema_of(hints.get(name), depth + 1) for name in names}}
    if origin in FORMATS:
        return {"type": "string", "format": FORMATS[origin]}
    kind = "number" if origin is decimal.Decimal else PLAIN.get(origin)
    return {"type": kind} if kind else {}


def _scalar(hint: Any, value: Any) -> Any:
    kind: Any = type(value)
    if hint in FORMATS and kind is str:
        return hint(value) if hint is uuid.UUID else hint.fromisoformat(value.replace("Z", "+00:00"))
    if hint is decimal.Decimal and kind in (str, int, float):
        return decimal.Decimal(str(value))
    if kind is hint:
        return value
    if hint in (int, float) and kind in (str, int, float) and hint(value) == float(value):
        return hint(value)
    raise ValueError


def convert(hint: Any, value: Any) -> Any:
    """Raises `ValueError` for a value that does not fit."""
    origin, args = typing.get_origin(hint) or hint, typing.get_args(hint)
    kind: Any = type(value)
    if (choices := _choices(hint)) is not None:
        return choices[to_json(choices).index(value)]
    if origin in UNIONS:
        for arg in sorted(args, key=lambda arg: arg is not kind):
            try:
                return convert(arg, value)
            except ValueError:
                continue
        raise ValueError
    if (origin in LISTS and kind is not list) or ((origin in MAPS or _is_record(origin)) and kind is not dict):
        raise ValueError
    if origin in LISTS:
        is_fixed = origin is tuple and args and args[-1] is not ...
        each = args if is_fixed else [args[0] if args else Any] * len(value)
        parts = [convert(arg, part) for arg, part in zip(each, value, strict=True)]
        return parts if inspect.isabstract(origin) else origin(parts)
    if origin in MAPS:
        return {key: convert(args[1] if args else Any, part) for key, part in value.items()}
    if hasattr(origin, "model_validate"):
        return origin.model_validate(value)
    try:
        if _is_record(origin):
            hints = hints_of(origin)
            names = value if typing.is_typeddict(hint) else inspect.signature(origin).parameters
            return origin(**{key: convert(hints.get(key, Any), part) for key, part in value.items() if key in names})
        return _scalar(origin, value) if origin in PLAIN or origin in FORMATS or origin is decimal.Decimal else value
    except (TypeError, ArithmeticError) as error:
        raise ValueError from error


def describe(hint: Any) -> str:
    return json.dumps(schema_of(hint))
