"""The stand-in for `ResponseRegistry`. The Node process has read the project's responses, and knows their rules."""

import os
from types import SimpleNamespace
from typing import Any

from ...channel import Channel
from ...to_json import to_json
from ...workspace import Workspace


def registry_class(channel: Channel, workspace: Workspace) -> type:
    class ResponseRegistry:
        def __init__(self, path: str, responses: dict[str, list[dict[str, Any]]]) -> None:
            self._path = path
            self.responses = {
                name: SimpleNamespace(name=name, variants=[SimpleNamespace(**variant) for variant in variants])
                for name, variants in responses.items()
            }

        @classmethod
        def from_yaml(cls, path: str) -> "ResponseRegistry":
            logical = workspace.logical(os.path.abspath(path))
            reply = channel.ask("responses", path=logical)
            if "error" in reply:
                raise FileNotFoundError(f"{path} {reply['error']}")
            return cls(logical, reply["value"])

        def select_variant(self, name: str, values: dict[str, Any]) -> SimpleNamespace | None:
            variants = self.responses[name].variants
            at = channel.ask("variant", path=self._path, name=name, values=to_json(values)).get("value", -1)
            return variants[at] if at >= 0 else None

    return ResponseRegistry
