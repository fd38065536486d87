"""The pipe to the Node process, in JSON lines."""

import json
import os
import threading
from collections.abc import Callable
from typing import Any

Message = dict[str, Any]


class Channel:
    """Takes over the standard streams, so that nothing a tool prints or reads can touch the pipe."""

    def __init__(self) -> None:
        self.incoming, self.outgoing = os.dup(0), os.dup(1)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        self._reader = open(self.incoming, "rb", closefd=False)  # noqa: SIM115
        self._writer = open(self.outgoing, "wb", closefd=False)  # noqa: SIM115
        # A tool's own thread may ask only while an order is being carried out.
        self.lock = threading.RLock()
        self.is_serving = False
        # Folders of this machine, and what messages call them.
        self.aliases: dict[str, str] = {}
        # Gives the line of the project that is now running.
        self.place: Callable[[], Message | None] = lambda: None

    def send(self, message: Message) -> None:
        self._write(message)
        self._writer.flush()

    def tell(self, op: str, **details: object) -> None:
        """Needs no answer, so it goes out with the next message that does."""
        with self.lock:
            self._write({"op": op, "isNotice": True, **details})

    def _write(self, message: Message) -> None:
        line = json.dumps(message)
        for folder, alias in self.aliases.items():
            line = line.replace(json.dumps(folder)[1:-1], alias)
        self._writer.write(line.encode() + b"\n")

    def receive(self) -> Message:
        line = self._reader.readline()
        if not line:
            os._exit(0)
        return json.loads(line)

    def ask(self, op: str, **details: object) -> Message:
        with self.lock:
            if not self.is_serving:
                return {"error": "No tool is running"}
            self.send({"op": op, **details})
            return self.receive()
