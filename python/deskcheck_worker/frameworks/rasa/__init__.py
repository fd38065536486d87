"""Rasa Mantle's tools."""

import re
from typing import Any

from ...channel import Channel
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


def told_to_model(result: Any) -> Any:
    return result.llm_response if isinstance(result, stand_in.ToolResult) else result
