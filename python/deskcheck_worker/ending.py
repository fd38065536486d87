"""Ends every process of the worker when the Node process has gone, or when a tool has killed one."""

import os
import signal
import sys
from typing import NoReturn

from .channel import Channel

# A pipe on which nothing is sent. It closes when the Node process ends, however that happens.
LIFELINE = 3


def end_all() -> NoReturn:
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def lost(channel: Channel, code: int) -> NoReturn:
    cause = f"exit code {code}" if code >= 0 else signal.Signals(-code).name
    channel.send({"op": "lost", "value": cause})
    end_all()
