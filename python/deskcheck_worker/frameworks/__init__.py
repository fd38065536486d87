"""What the worker needs of a framework. Each is a package here, named as a contract names it."""

import importlib
import re
from typing import Any, Protocol, cast

from ..channel import Channel
from ..workspace import Workspace


class Framework(Protocol):
    # Finds the names of the tools in the text of a file that cannot be imported.
    TOOL_NAMES: re.Pattern[str]

    def install(self, channel: Channel, workspace: Workspace) -> None:
        """Puts its stand-ins where the project's imports will find them."""

    def context_for(self, channel: Channel) -> object:
        """What a tool is given beside its arguments, in one run."""

    def is_tool(self, function: object) -> bool: ...

    def start(self, tool: Any, args: dict[str, Any]) -> Any:
        """Calls a tool as the engine would. What it gives may have yet to be awaited."""

    def told_to_model(self, result: Any) -> Any: ...


def framework_named(name: str) -> Framework:
    return cast(Framework, importlib.import_module(f".{name}", __name__))
