"""A tool's arguments, which the engine checks against its type hints before the call."""

import inspect
from collections.abc import Callable
from typing import Any

from .failure import Fault
from .hints import convert, describe, hints_of, schema_of

Tool = Callable[..., Any]


def _parameters(signature: inspect.Signature) -> tuple[dict[str, inspect.Parameter], bool]:
    """Those that the model gives, and whether it may give any other."""
    every = signature.parameters.values()
    named = {p.name: p for p in every if p.name != "context" and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    return named, any(p.kind is p.VAR_KEYWORD for p in every)


def schema_for(tool: Tool) -> dict[str, Any]:
    (parameters, is_open), hints = _parameters(inspect.signature(tool)), hints_of(tool)
    return {
        "type": "object",
        "properties": {name: schema_of(hints.get(name, Any)) for name in parameters},
        "required": [name for name, parameter in parameters.items() if parameter.default is parameter.empty],
        "additionalProperties": is_open,
    }


def arguments_for(tool: Tool, given: dict[str, Any], context: object) -> dict[str, Any]:
    signature = inspect.signature(tool)
    (parameters, _), hints = _parameters(signature), hints_of(tool) if given else {}
    args = dict(given)
    for name, parameter in parameters.items():
        if name not in given and parameter.default is parameter.empty:
            raise Fault("arguments-invalid", f"needs the argument {name}")
        if name not in given or (given[name] is None and parameter.default is None):
            continue
        try:
            args[name] = convert(hints.get(name, Any), given[name])
        except ValueError:
            raise Fault("arguments-invalid", f"does not take this {name}. It takes {describe(hints[name])}") from None
    return {**args, "context": context} if "context" in signature.parameters else args
