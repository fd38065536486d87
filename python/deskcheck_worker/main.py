"""Starts a process for each run, and ends them all when the Node process has gone."""

import contextlib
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
        Run(Stage(settings, channel, Workspace(args[1], settings.root))).serve()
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


def _end_all() -> NoReturn:
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def _lost(channel: Channel, code: int) -> NoReturn:
    cause = f"exit code {code}" if code >= 0 else signal.Signals(-code).name
    channel.send({"op": "lost", "value": cause})
    _end_all()


class _Fork:
    """A process that waits for its turn, serves one run, and reports what that run wrote and loaded."""

    def __init__(self, stage: Stage) -> None:
        turn, self._starter = os.pipe()
        self._report, reporter = os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                os.close(self._starter)
                run = Run(stage)
                if os.read(turn, 1):
                    run.serve()
                    is_dirty = bool(stage.files.written) or stage.connections.has_started_program
                    report = json.dumps([is_dirty, stage.modules.used()]).encode() + b"\n"
                    while report:
                        report = report[os.write(reporter, report) :]
            finally:
                os._exit(0)
        os.close(turn)
        os.close(reporter)

    def start(self) -> None:
        # One that has been killed is found out by its empty report.
        with contextlib.suppress(BrokenPipeError):
            os.write(self._starter, b"1")
        os.close(self._starter)

    def dismiss(self) -> None:
        os.close(self._starter)
        os.close(self._report)
        os.waitpid(self.pid, 0)

    def report(self, channel: Channel) -> tuple[bool, dict[str, list[str]]]:
        text = b""
        while not text.endswith(b"\n"):
            if LIFELINE in select.select([LIFELINE, self._report], [], [])[0]:
                os.kill(self.pid, signal.SIGKILL)
                os.waitpid(self.pid, 0)
                _end_all()
            if not (part := os.read(self._report, 65536)):
                _lost(channel, os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1]))
            text += part
        os.close(self._report)
        return json.loads(text)


def _fork_each(stage: Stage) -> NoReturn:
    """This process has imported packages and compiled the project, but has run none of it.

    A process takes a while to fork and to end, so both happen while another run is being served.
    """
    gc.freeze()
    ending, waiting = None, _Fork(stage)
    while True:
        serving = waiting
        serving.start()
        waiting = _Fork(stage)
        if ending:
            os.waitpid(ending.pid, 0)
        is_dirty, used = serving.report(stage.channel)
        ending = serving
        is_stale = any(used.values())
        if is_stale:
            waiting.dismiss()
            stage.modules.warm(**used)
            stage.files.written.clear()
            gc.freeze()
        with stage.files.unguarded():
            stage.workspace.reset(is_dirty)
        if is_stale:
            waiting = _Fork(stage)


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
