"""Rasa Mantle's tools."""

import inspect
import re
from typing import Any

from ...channel import Channel
from ...failure import Fault
from ...workspace import Workspace
from . import stand_in
from .responses import registry_class

TOOL_NAMES = re.compile(r"^@[\w.]*tool\b.*?^(?:async\s+)?def\s+(\w+)", re.MULTILINE | re.DOTALL)


def install(channel: Channel, workspace: Workspace) -> None:
    stand_in.install(registry_class(channel, workspace))


def context_for(channel: Channel) -> object:
    return stand_in.ToolContext(channel)


def is_tool(function: object) -> bool:
    return hasattr(function, "_tool_description")


def start(tool: Any, args: dict[str, Any]) -> Any:
    # The result decides, since a decorator's plain wrapper may hand on the coroutine of an async function.
    work = tool(**args)
    if not inspect.isawaitable(work):
        message = f"cannot be run: the engine takes only async tools. Write async def {tool.__name__}."
        raise Fault("tool-invalid", message, inspect.unwrap(tool).__code__)
    return work


def told_to_model(result: Any) -> Any:
    return result.llm_response if isinstance(result, stand_in.ToolResult) else result
