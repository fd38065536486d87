"""Starts a process for each run, and ends them all when the Node process has gone."""

import gc
import json
import os
import select
import signal
import subprocess
import sys
import tempfile
import threading
from typing import NoReturn

from .channel import Channel
from .run import Run
from .settings import Settings
from .stage import Stage
from .workspace import Workspace

# A pipe on which nothing is sent. It closes when the Node process ends, however that happens.
LIFELINE = 3
# How a process that served one whole run ends, where there is no fork.
FINISHED = 86


def main(args: list[str]) -> None:
    channel = Channel()
    with open(args[0], encoding="utf-8") as file:
        settings = Settings(**json.load(file))
    if len(args) > 1:
        _serve(Stage(settings, channel, Workspace(args[1], settings.root)))
        os._exit(FINISHED)
    workspace = Workspace(tempfile.mkdtemp(dir=settings.scratch), settings.root)
    try:
        workspace.fill()
    except OSError as error:
        channel.send({"op": "done", "failure": {"code": "project-unreadable", "message": f"failed: {error}"}})
        os.read(LIFELINE, 1)
        return
    if hasattr(os, "fork") and not os.environ.get("DESKCHECK_NO_FORK"):
        _fork_each(Stage(settings, channel, workspace))
    _spawn_each(channel, workspace, args[0])


def _serve(stage: Stage) -> None:
    os.chdir(stage.workspace.copy)
    Run(stage).serve()


def _end_all() -> NoReturn:
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def _lost(channel: Channel, code: int) -> NoReturn:
    cause = f"exit code {code}" if code >= 0 else signal.Signals(-code).name
    channel.send({"op": "lost", "value": cause})
    _end_all()


def _fork_each(stage: Stage) -> NoReturn:
    """This process has imported packages and compiled the project, but has run none of it."""
    gc.freeze()
    ending = 0
    while True:
        report, reporter = os.pipe()
        pid = os.fork()
        if pid == 0:
            try:
                _serve(stage)
                is_dirty = bool(stage.files.written) or stage.connections.has_started_program
                with open(reporter, "w", encoding="utf-8") as pipe:
                    json.dump([is_dirty, stage.modules.used()], pipe)
            finally:
                os._exit(0)
        os.close(reporter)
        if LIFELINE in select.select([LIFELINE, report], [], [])[0]:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
            _end_all()
        with open(report, encoding="utf-8") as pipe:
            text = pipe.read()
        if not text:
            _lost(stage.channel, os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        # A process takes a while to end, so it is waited for one run later.
        if ending:
            os.waitpid(ending, 0)
        ending = pid
        is_dirty, used = json.loads(text)
        if any(used.values()):
            stage.modules.warm(**used)
            stage.files.written.clear()
            gc.freeze()
        with stage.files.unguarded():
            stage.workspace.reset(is_dirty)


def _spawn_each(channel: Channel, workspace: Workspace, settings_file: str) -> NoReturn:
    running: list[subprocess.Popen[bytes]] = []

    def watch() -> None:
        try:
            os.read(LIFELINE, 1)
        finally:
            for process in running:
                process.kill()
            _end_all()

    threading.Thread(target=watch, daemon=True).start()
    while True:
        command = [sys.executable, sys.argv[0], settings_file, workspace.folder]
        running[:] = [subprocess.Popen(command, stdin=channel.incoming, stdout=channel.outgoing)]
        if (code := running[0].wait()) != FINISHED:
            _lost(channel, code)
        workspace.reset(is_dirty=True)
