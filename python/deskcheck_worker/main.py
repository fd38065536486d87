"""Gives each run a process in which none of the project's code has left a trace."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from typing import NoReturn

from .channel import Channel
from .ending import LIFELINE, end_all, lost
from .forks import fork_each
from .run import Run
from .settings import Settings
from .runtime import Runtime
from .to_json import Conversion
from .workspace import Workspace

# How a process that served one whole run ends, where there is no fork.
FINISHED = 86


def main(args: list[str]) -> None:
    channel = Channel()
    with open(args[0], encoding="utf-8") as file:
        settings = Settings(**json.load(file))
    Conversion.max_nesting, Conversion.max_values = settings.max_nesting, settings.max_values
    if len(args) > 1:
        Run(Runtime(settings, channel, Workspace(args[1], settings))).serve()
        os._exit(FINISHED)
    workspace = Workspace(tempfile.mkdtemp(dir=settings.scratch), settings)
    try:
        workspace.fill()
    except OSError as error:
        message = f"failed as it was copied to the temporary folder: {error}"
        channel.send({"op": "done", "failure": {"code": "project-unreadable", "message": message}})
        os.read(LIFELINE, 1)
        return
    if hasattr(os, "fork") and not os.environ.get("DESKCHECK_NO_FORK"):
        fork_each(Runtime(settings, channel, workspace))
    _spawn_each(channel, workspace, args[0])


def _spawn_each(channel: Channel, workspace: Workspace, settings_file: str) -> NoReturn:
    running: list[subprocess.Popen[bytes]] = []

    def watch() -> None:
        try:
            os.read(LIFELINE, 1)
        finally:
            for process in running:
                process.kill()
            end_all()

    threading.Thread(target=watch, daemon=True).start()
    while True:
        command = [sys.executable, sys.argv[0], settings_file, workspace.folder]
        running[:] = [subprocess.Popen(command, stdin=channel.incoming, stdout=channel.outgoing)]
        if (code := running[0].wait()) != FINISHED:
            lost(channel, code)
        workspace.reset(is_dirty=True)
