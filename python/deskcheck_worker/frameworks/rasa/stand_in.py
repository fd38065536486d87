"""The few `rasa` imports that tools use. Any other fails by name, since a catch-all would hide wrong results."""

import copy
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import ModuleType, SimpleNamespace
from typing import Any

from ...channel import Channel
from ...to_json import to_json


class MemoryWriteError(Exception):
    is_refusal = True


class ProjectMemoryAlreadySetError(MemoryWriteError):
    pass


@dataclass
class ToolResult:
    llm_response: Any = None


@dataclass
class UserUttered:
    text: str | None = None
    metadata: dict[str, Any] = field(default_factory=dict[str, Any])


@dataclass
class BotUttered:
    text: str | None = None
    data: Any = None
    metadata: dict[str, Any] = field(default_factory=dict[str, Any])


@dataclass
class MemorySet:
    key: str
    value: Any


@dataclass
class SkillActivated:
    skill_id: str


EVENTS: dict[str, Any] = {kind.__name__: kind for kind in (UserUttered, BotUttered, MemorySet, SkillActivated)}


def tool(*, description: str, **_: object) -> Callable[[Any], Any]:
    def mark(function: Any) -> Any:
        function._tool_description = description
        return function

    return mark


class Memory:
    """The session is in the Node process, and so are the engine's rules for it."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        # What was written, so that a date or a whole float reads back as itself unless a replay has altered it.
        self._written: dict[str, tuple[Any, Any]] = {}

    def get(self, key: str, default: Any = None) -> Any:
        reply = self._channel.ask("get", key=str(key))
        value = reply.get("value")
        sent, original = self._written.get(reply.get("fact", ""), (None, None))
        if value is None:
            return default
        if value == sent:
            return copy.deepcopy(original)
        return float(value) if isinstance(original, float) and type(value) is int else value

    def set(self, key: str, value: Any) -> None:
        sent = to_json(value)
        reply = self._channel.ask("set", key=str(key), value=sent)
        if "error" in reply:
            refusal = ProjectMemoryAlreadySetError if reply.get("cause") == "write-once" else MemoryWriteError
            raise refusal(reply["error"])
        try:
            self._written[reply["fact"]] = (sent, copy.deepcopy(value))
        except (TypeError, RecursionError):
            self._written[reply["fact"]] = (sent, sent)


class ToolContext:
    is_cancelled = False

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self.memory = Memory(channel)

    async def send(self, text: str) -> None:
        if "error" in (reply := self._channel.ask("send", text=str(text), at=self._channel.place())):
            raise OverflowError(reply["error"])

    @property
    def events(self) -> list[Any]:
        return [EVENTS[event.pop("kind")](**event) for event in self._channel.ask("events").get("value", [])]


def install(registry: type) -> None:
    turn = SimpleNamespace(sender_id="deskcheck")
    engine: dict[str, dict[str, object]] = {
        "tools.decorator": {"tool": tool, "ToolContext": ToolContext},
        "tools.result": {"ToolResult": ToolResult},
        "orchestration.turn_context": {"current_turn_context": lambda: turn},
        "memory.manager": {"ProjectMemoryAlreadySetError": ProjectMemoryAlreadySetError},
        "content.responses": {"ResponseRegistry": registry},
    }
    served = {f"rasa.{package}.{name}": names for package in ("mantle", "calm_v2") for name, names in engine.items()}
    for name, names in {**served, "rasa.shared.core.events": EVENTS}.items():
        vars(_module(name)).update(names)


def _module(name: str) -> ModuleType:
    if name not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        # An empty `__path__` stops Python from finding submodules in an installed rasa.
        module.__path__ = []
        parent, _, own = name.rpartition(".")
        if parent:
            setattr(_module(parent), own, module)
    return sys.modules[name]
