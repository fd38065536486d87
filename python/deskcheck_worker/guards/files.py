"""Sends every write to the workspace, and hides the files that hold environment variables."""

import builtins
import contextlib
import errno
import io
import os
import pathlib
import shutil
import sys
import threading
from collections.abc import Callable, Generator
from typing import Any
from urllib.parse import quote, unquote

from ..workspace import Workspace, is_within

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT
READS = ("stat", "lstat", "access", "listdir", "scandir")
WRITES = ("mkdir", "remove", "unlink", "rmdir", "truncate", "chmod", "chown", "utime")
Redirect = Callable[[Any], Any]


class Files:
    def __init__(self, workspace: Workspace, on_open: Callable[[str], bool]) -> None:
        """`on_open` is told of each file that is given new contents, and says whether that is to fail."""
        self.workspace = workspace
        self._on_open = on_open
        self._filled: dict[str, None] = {}
        self.written: dict[str, None] = {}
        # By the paths that they would have with no copy.
        self.read: dict[str, None] = {}
        self._own = threading.local()

    def install(self) -> None:
        read, write, fill = self.for_reading, self.for_writing, self._for_filling
        for name in READS:
            self._patch(os, name, lambda *_, **__: [read])
        for name in WRITES:
            self._patch(os, name, lambda *_, **__: [write])
        for name in ("rename", "replace", "link", "symlink"):
            self._patch(os, name, lambda *_, **__: [write, fill])

        def by_flags(path: object = None, flags: int = 0, *_: object, **__: object) -> list[Redirect]:
            return [fill if flags & WRITE_FLAGS else read]

        def by_mode(file: object = None, mode: str = "r", *_: object, **__: object) -> list[Redirect]:
            return [fill if set(mode) & set("wax+") else self._for_contents]

        self._patch(os, "open", by_flags)
        self._patch(io, "open", by_mode)
        self._patch(shutil, "rmtree", lambda *_, **__: [write])
        builtins.open = io.open

    @contextlib.contextmanager
    def unguarded(self) -> Generator[None, None, None]:
        """For the worker's own work, in which paths are taken as they are given."""
        self._own.is_busy = True
        try:
            yield
        finally:
            self._own.is_busy = False

    def guard_sqlite(self, module: object) -> None:
        self._patch(module, "connect", lambda *_, **__: [self._for_database])
        connect = vars(module)["connect"]

        def connect_unsynced(*given: Any, **named: Any) -> Any:
            """Waiting for the disk would be most of a replay, and the copy is thrown away."""
            connection = connect(*given, **named)
            with contextlib.suppress(Exception):
                connection.execute("PRAGMA synchronous = OFF")
            return connection

        vars(module)["connect"] = connect_unsynced

    def for_reading(self, given: Any) -> Any:
        path = os.path.abspath(os.fsdecode(given))
        scratch_path, logical = self.workspace.scratch_path_of(path), self.workspace.logical(path)
        is_installed = is_within(logical, sys.prefix)
        if not is_installed and (is_within(scratch_path, self.workspace.copy) or self.workspace.is_env_file(logical)):
            return given if scratch_path == path else scratch_path
        if os.path.isfile(scratch_path) or (os.path.isdir(scratch_path) and not os.path.exists(logical)):
            return scratch_path
        return given if logical == path else logical

    def for_writing(self, given: Any) -> Any:
        path = os.path.abspath(os.fsdecode(given))
        if given == os.devnull or path.startswith(("/dev/null", "/dev/std", "/dev/fd/")):
            return given
        scratch_path, logical = self.workspace.scratch_path_of(path), self.workspace.logical(path)
        if (
            not is_within(scratch_path, self.workspace.copy)
            and scratch_path not in self.written
            and not os.path.exists(scratch_path)
        ):
            if os.path.isdir(os.path.dirname(logical)):
                os.makedirs(scratch_path if os.path.isdir(logical) else os.path.dirname(scratch_path), exist_ok=True)
            if os.path.isfile(logical) and not self.workspace.is_env_file(logical):
                shutil.copyfile(logical, scratch_path)
        self.written[scratch_path] = None
        return given if scratch_path == path else scratch_path

    def texts(self) -> dict[str, str]:
        """Each file that was written in this run, by the path that it would have with no copy."""
        files = [pathlib.Path(path) for path in list(self._filled) if path in self.written and os.path.isfile(path)]
        return {self.workspace.logical(str(file)): file.read_bytes().decode(errors="replace") for file in files}

    def _for_contents(self, given: Any) -> Any:
        logical = self.workspace.logical(os.path.abspath(os.fsdecode(given)))
        if not is_within(logical, sys.prefix):
            self.read[logical] = None
        return self.for_reading(given)

    def _for_filling(self, given: Any) -> Any:
        redirected = self.for_writing(given)
        scratch_path = os.path.abspath(os.fsdecode(redirected))
        if scratch_path in self.written:
            self._filled[scratch_path] = None
            if self._on_open(self.workspace.logical(scratch_path)):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return redirected

    def _for_database(self, given: Any) -> Any:
        name = os.fsdecode(given)
        if name in ("", ":memory:") or name.startswith("file::memory:") or "mode=memory" in name:
            return given
        if not name.startswith("file:"):
            return self.for_writing(given)
        path, mark, query = name.removeprefix("file:").removeprefix("//").partition("?")
        return f"file:{quote(self.for_writing(unquote(path)))}{mark}{query}"

    def _patch(self, owner: object, name: str, roles: Callable[..., list[Redirect]]) -> None:
        original = getattr(owner, name, None)
        if original is None:
            return

        def guarded(*given: Any, **named: Any) -> Any:
            is_relative = any(key.endswith("dir_fd") and value is not None for key, value in named.items())
            if getattr(self._own, "is_busy", False) or is_relative:
                return original(*given, **named)
            args = list(given)
            keys = [key for key in ("file", "path", "database", "src", "dst") if key in named]
            places: list[tuple[Any, Any]] = [(args, at) for at in range(len(args))] + [(named, key) for key in keys]
            with self.unguarded():
                for (holder, key), redirect in zip(places, roles(*given, **named), strict=False):
                    if isinstance(holder[key], str | bytes | os.PathLike) and holder[key] != "":
                        holder[key] = redirect(holder[key])
            return original(*args, **named)

        vars(guarded).update(getattr(original, "__dict__", {}))
        setattr(owner, name, guarded)
        for support in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            if original in support:
                support.add(guarded)
        # Python 3.10's pathlib keeps its own references.
        accessor = getattr(pathlib, "_NormalAccessor", None)
        if getattr(accessor, name, None) is original:
            setattr(accessor, name, staticmethod(guarded))
