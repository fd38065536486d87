"""The throwaway copy of the project."""

import os
import re
import shutil
import stat

from .settings import Settings

LEFT_OUT = {".git", ".tox", "node_modules", "__pycache__", ".mypy_cache", ".ruff_cache", ".pytest_cache"}
# A copy this small is compared after every run, which also finds what a native library wrote.
SMALL = 400


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def _is_left_out(path: str, names: set[str]) -> bool:
    is_environment = any(os.path.exists(os.path.join(path, mark)) for mark in ("pyvenv.cfg", "conda-meta"))
    return os.path.basename(path) in names or is_environment


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return (status.st_mode,) if stat.S_ISDIR(status.st_mode) else (status.st_mode, status.st_size, status.st_mtime_ns)


class Workspace:
    """A scratch folder that mirrors the file system. The project is copied into it, and other writes land in it too."""

    def __init__(self, folder: str, settings: Settings) -> None:
        self.folder = folder
        self._left_out = {*LEFT_OUT, *settings.left_out}
        self.top = os.path.join(folder, "files")
        self.root = settings.root
        self.copy = self.scratch_path_of(self.root)
        self._env_file = settings.env_file
        self._sources: dict[str, str] = {}
        self._stamps: dict[str, tuple[int, ...]] = {}

    def scratch_path_of(self, path: str) -> str:
        if is_within(path, self.folder):
            return path
        return os.path.join(self.top, os.path.splitdrive(path)[1].lstrip(os.sep)).rstrip(os.sep)

    def logical(self, path: str) -> str:
        """The path as it would be with no copy."""
        if not is_within(path, self.top):
            return path
        return os.path.splitdrive(self.root)[0] + (path[len(self.top) :] or os.sep)

    def is_env_file(self, path: str) -> bool:
        """Whether one of the user's real files holds environment variables."""
        marks = self._env_file
        if re.search(marks["name"], os.path.basename(path)):
            return True
        if re.search(marks["exempt"], path) or not os.path.isfile(path) or not os.access(path, os.R_OK):
            return False
        with open(path, "rb") as file:
            start = file.read(marks["bytes"]).decode(errors="replace")
        return bool(
            re.search(marks["name"], os.path.basename(os.path.realpath(path))) or re.search(marks["start"], start)
        )

    def fill(self) -> None:
        for folder in (self.copy, os.path.join(self.folder, "home"), os.path.join(self.folder, "tmp")):
            os.makedirs(folder)
            while folder != self.folder:
                self._stamps[folder] = _stamp(os.lstat(folder))
                folder = os.path.dirname(folder)
        self._add(self.root, self.copy, [os.path.realpath(self.root)])

    def reset(self, is_dirty: bool) -> None:
        if not is_dirty and len(self._stamps) > SMALL:
            return
        intact: set[str] = set()
        self._prune(self.folder, intact)
        for path in [path for path in self._stamps if path not in intact]:
            self._restore(path)

    def _add(self, source: str, target: str, parents: list[str]) -> None:
        for name in sorted(os.listdir(source)):
            path, scratch_path = os.path.join(source, name), os.path.join(target, name)
            real = os.path.realpath(path)
            is_loop = any(is_within(parent, real) for parent in parents)
            is_copyable = (os.path.isfile(real) or os.path.isdir(real)) and os.access(real, os.R_OK)
            if _is_left_out(path, self._left_out) or is_loop or not is_copyable or self.is_env_file(path):
                continue
            # What a link leads to is copied, so that no write can follow it back.
            if os.path.isfile(real):
                self._sources[scratch_path] = real
            self._restore(scratch_path)
            if os.path.isdir(real):
                self._add(path, scratch_path, [*parents, real])

    def _restore(self, path: str) -> None:
        if path in self._sources:
            shutil.copy2(self._sources[path], path)
        else:
            os.mkdir(path)
        self._stamps[path] = _stamp(os.lstat(path))

    def _prune(self, folder: str, intact: set[str]) -> None:
        for entry in list(os.scandir(folder)):
            is_folder = entry.is_dir(follow_symlinks=False)
            if self._stamps.get(entry.path) == _stamp(entry.stat(follow_symlinks=False)):
                intact.add(entry.path)
                if is_folder:
                    self._prune(entry.path, intact)
            elif is_folder:
                os.chmod(entry.path, 0o700)
                shutil.rmtree(entry.path)
            else:
                os.unlink(entry.path)
