"""Refuses every connection and program that the contract does not allow."""

import os
import re
import sys
from collections.abc import Callable
from typing import Any

from ..channel import Channel, Message

LOCAL = re.compile(r"localhost|[\d.]*|[\da-fA-F]*:[\da-fA-F:.]*")
# Where each event has the program, or its command line.
PROGRAMS = {"subprocess.Popen": 1, "os.system": 0, "os.exec": 0, "os.posix_spawn": 0, "os.spawn": 1}


def _program(command: Any) -> str:
    words = [os.fsdecode(command)] if isinstance(command, str | bytes | os.PathLike) else [*map(os.fsdecode, command)]
    if words[:2] == ["/bin/sh", "-c"]:
        words = words[2:]
    return os.path.basename(words[0] if os.path.exists(words[0]) else words[0].split()[0])


class Connections:
    def __init__(self, channel: Channel, place: Callable[[], Message | None]) -> None:
        self.channel, self.place = channel, place
        # The ports of hosts that were allowed by name, and are then reached by number.
        self._ports: set[str] = set()
        self.has_started_program = False
        sys.addaudithook(self._on_event)

    def _require(self, op: str, target: str) -> None:
        if error := self.channel.ask(op, target=target, at=self.place()).get("error"):
            raise PermissionError(error)
        self.has_started_program |= op == "exec"

    def _on_event(self, event: str, args: tuple[Any, ...]) -> None:
        if event in PROGRAMS:
            # subprocess may use posix_spawn for a command that has been allowed already.
            if event != "os.posix_spawn" or sys._getframe(1).f_globals["__name__"] != "subprocess":
                self._require("exec", _program(args[PROGRAMS[event]]))
        elif event in ("os.fork", "os.forkpty") and self.channel.is_serving:
            self._require("exec", "python")
        elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
            host = os.fsdecode(args[0] or "")
            if not LOCAL.fullmatch(host):
                port = str(args[1]) if len(args) > 1 and args[1] else "<port>"
                self._require("connect", f"{host}:{port}")
                self._ports.add(port)
        elif event in ("socket.connect", "socket.sendto", "socket.sendmsg") and args[1] is not None:
            # Windows makes a pair of sockets by connecting them.
            if sys._getframe(1).f_code.co_name.endswith("socketpair"):
                return
            address = args[1]
            if isinstance(address, str | bytes):
                self._require("connect", os.fsdecode(address))
            elif str(address[1]) not in self._ports:
                self._require("connect", f"{address[0]}:{address[1]}")
