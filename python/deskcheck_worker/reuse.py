"""Lets one process serve many runs, since a fork costs more than most runs do."""

import atexit
import gc
import locale
import logging
import os
import socket
import sys
import threading
import typing
import weakref
from importlib.machinery import ExtensionFileLoader
from typing import Any

CONTAINERS = (dict, list, set)
IMMUTABLE_TYPE = 1 << 8


class _Mark:
    """A marker in a module's globals. If it outlives the run, something still refers to that module."""


def _process_state() -> tuple[object, ...]:
    """What Python keeps outside its modules."""
    return (
        threading.active_count(),
        len(os.listdir("/dev/fd")),
        atexit._ncallbacks(),
        locale.setlocale(locale.LC_ALL),
        socket.getdefaulttimeout(),
        sys.getrecursionlimit(),
    )


def _shared_containers() -> list[Any]:
    """Each module's names, with its classes' names and its own dicts, lists and sets. A cache changes no result."""
    found: dict[int, Any] = {}
    for module in list(sys.modules.values()):
        names: dict[str, Any] = getattr(module, "__dict__", {})
        found[id(names)] = names
        for name, value in names.items():
            if isinstance(value, type):
                if not value.__flags__ & IMMUTABLE_TYPE:
                    found[id(value)] = vars(value)
            elif type(value) in CONTAINERS and "cache" not in name:
                found[id(value)] = value
    loggers = [logging.root, *logging.root.manager.loggerDict.values()]
    return [*found.values(), *map(vars, loggers), logging.root.manager.loggerDict]


class Baseline:
    """A process's state before its first run. It covers only the standard library, whose state is known."""

    def __init__(self) -> None:
        self._modules = set(sys.modules)
        self._path = sys.path.copy()
        self._environment = dict(os.environ)
        self._loggers = set(logging.root.manager.loggerDict)
        self._log_level, self._log_handlers = logging.root.level, logging.root.handlers.copy()
        self._process = _process_state()
        self._containers = _shared_containers()
        self._copies = [container.copy() for container in self._containers]
        gc.freeze()

    def restore(self) -> bool:
        """Undoes what projects commonly do as they are imported. Says whether the run has left no other trace."""
        marks = self._drop_modules()
        sys.path[:] = self._path
        if dict(os.environ) != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        for name in set(logging.root.manager.loggerDict) - self._loggers:
            del logging.root.manager.loggerDict[name]
        logging.root.handlers[:] = self._log_handlers
        logging.root.setLevel(self._log_level)
        # `Optional[Account]` is cached with the class in it.
        for clear in vars(typing)["_cleanups"]:
            clear()
        gc.collect()
        if marks is None or any(mark() for mark in marks):
            return False
        return _process_state() == self._process and self._containers == self._copies

    def _drop_modules(self) -> list[weakref.ref[_Mark]] | None:
        """`None` if one is native, and so cannot be loaded afresh."""
        marks: list[weakref.ref[_Mark]] = []
        for name in sys.modules.keys() - self._modules:
            names = vars(sys.modules.pop(name))
            if isinstance(names.get("__loader__"), ExtensionFileLoader):
                return None
            if names.get("__file__"):
                marks.append(weakref.ref(names.setdefault("__deskcheck_mark__", _Mark())))
        return marks
