"""Serves runs from forks of a process that has imported packages and compiled the project, but has run none of it."""

import asyncio
import contextlib
import contextvars
import gc
import json
import os
import select
import signal
from dataclasses import asdict, dataclass
from typing import NoReturn

from .channel import Channel
from .ending import LIFELINE, end_all, lost
from .reuse import Baseline
from .run import Run
from .runtime import Runtime

# After this many runs in a row leave state behind, stop trying to reuse a process: the check itself takes time.
MAX_TRACES = 5


@dataclass
class _Report:
    is_dirty: bool
    used: dict[str, list[str]]
    can_serve_again: bool


def _serve(runtime: Runtime, baseline: Baseline | None) -> _Report:
    run = Run(runtime)
    # `decimal`, among others, keeps its settings in the context.
    contextvars.Context().run(run.serve)
    report = _Report(
        bool(runtime.files.written) or runtime.connections.has_started_program, runtime.modules.used(), False
    )
    if baseline and not any(report.used.values()) and not asyncio.all_tasks(run.loop):
        with contextlib.suppress(Exception):
            run.close()
            runtime.forget_run()
            report.can_serve_again = baseline.restore()
    return report


class _Fork:
    """A process that waits for its turn, serves a run, and reports what that run wrote and loaded."""

    def __init__(self, runtime: Runtime, may_serve_again: bool) -> None:
        turn, self._starter = os.pipe()
        self._report, reporter = os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                os.close(self._starter)
                baseline = Baseline() if may_serve_again and not runtime.modules.has_third_party else None
                while os.read(turn, 1):
                    report = _serve(runtime, baseline)
                    line = json.dumps(asdict(report)).encode() + b"\n"
                    while line:
                        line = line[os.write(reporter, line) :]
                    if not report.can_serve_again:
                        break
            finally:
                os._exit(0)
        os.close(turn)
        os.close(reporter)

    def start(self) -> None:
        # If the process was killed, its report will be empty, and that is handled there.
        with contextlib.suppress(BrokenPipeError):
            os.write(self._starter, b"1")

    def dismiss(self) -> None:
        os.close(self._starter)
        os.close(self._report)
        os.kill(self.pid, signal.SIGKILL)

    def report(self, channel: Channel) -> _Report:
        text = b""
        while not text.endswith(b"\n"):
            if LIFELINE in select.select([LIFELINE, self._report], [], [])[0]:
                os.kill(self.pid, signal.SIGKILL)
                os.waitpid(self.pid, 0)
                end_all()
            if not (part := os.read(self._report, 65536)):
                lost(channel, os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1]))
            text += part
        return _Report(**json.loads(text))


def fork_each(runtime: Runtime) -> NoReturn:
    """A process takes a while to fork and to end, so both happen while another run is being served."""
    # Creates the event loop policy now, or the first run would, and seem to have left state behind.
    asyncio.set_event_loop(None)
    gc.freeze()
    forks: list[_Fork] = []
    ending: list[_Fork] = []
    traces = 0
    while True:
        forks = forks or [_Fork(runtime, traces < MAX_TRACES)]
        forks[0].start()
        if len(forks) == 1:
            forks.append(_Fork(runtime, traces < MAX_TRACES))
        for fork in ending:
            os.waitpid(fork.pid, 0)
        report = forks[0].report(runtime.channel)
        is_stale = any(report.used.values())
        traces = 0 if report.can_serve_again else traces + (not is_stale)
        spent = 2 if is_stale else 0 if report.can_serve_again else 1
        ending, forks = forks[:spent], forks[spent:]
        for fork in ending:
            fork.dismiss()
        if is_stale:
            runtime.modules.warm(**report.used)
            runtime.files.written.clear()
            runtime.files.read.clear()
            gc.freeze()
        with runtime.files.unguarded():
            runtime.workspace.reset(report.is_dirty)
