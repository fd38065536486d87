"""Tells the Node process what a tool prints or logs."""

import io
import logging
import sys

from .channel import Channel


class _Stream(io.RawIOBase):
    def __init__(self, channel: Channel, descriptor: int) -> None:
        self._channel, self._descriptor = channel, descriptor

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: object) -> int:
        text = bytes(memoryview(data))  # pyright: ignore[reportArgumentType, reportUnknownArgumentType]
        if self._channel.is_serving:
            self._channel.tell("print", text=text.decode(errors="replace"), at=self._channel.place())
        return len(text)


def install(channel: Channel) -> None:
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(io.BufferedWriter(_Stream(channel, descriptor)), errors="replace", line_buffering=True)
        for descriptor in (1, 2)
    )
    # A server logs at this level, and a script that has set none would drop it.
    logging.root.setLevel(logging.INFO)
    if logging.lastResort:
        logging.lastResort.setLevel(logging.INFO)
