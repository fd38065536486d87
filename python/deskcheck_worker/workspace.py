"""The throwaway copy of the project."""

import os
import re
import shutil
import stat

ENV_FILE = re.compile(r"^\.env(\..+)?$|\.env$")
LEFT_OUT = {".git", ".rasa", ".tox", "node_modules", "__pycache__", ".mypy_cache", ".ruff_cache", ".pytest_cache"}
# A copy this small is compared after every run, which also finds what a native library wrote.
SMALL = 400


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def _is_left_out(path: str) -> bool:
    name = os.path.basename(path)
    is_environment = any(os.path.exists(os.path.join(path, mark)) for mark in ("pyvenv.cfg", "conda-meta"))
    return name in LEFT_OUT or is_environment or bool(ENV_FILE.search(name))


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return (status.st_mode,) if stat.S_ISDIR(status.st_mode) else (status.st_mode, status.st_size, status.st_mtime_ns)


class Workspace:
    """A scratch folder that mirrors the file system. The project is copied into it, and other writes land in it too."""

    def __init__(self, folder: str, root: str) -> None:
        self.folder = folder
        self.top = os.path.join(folder, "files")
        self.root = root
        self.copy = self.twin(root)
        self._sources: dict[str, str] = {}
        self._stamps: dict[str, tuple[int, ...]] = {}

    def twin(self, path: str) -> str:
        if is_within(path, self.folder):
            return path
        return os.path.join(self.top, os.path.splitdrive(path)[1].lstrip(os.sep)).rstrip(os.sep)

    def logical(self, path: str) -> str:
        """The path as it would be with no copy."""
        if not is_within(path, self.top):
            return path
        return os.path.splitdrive(self.root)[0] + (path[len(self.top) :] or os.sep)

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
            path, twin = os.path.join(source, name), os.path.join(target, name)
            real = os.path.realpath(path)
            is_loop = any(is_within(parent, real) for parent in parents)
            is_copyable = (os.path.isfile(real) or os.path.isdir(real)) and os.access(real, os.R_OK)
            if _is_left_out(path) or is_loop or not is_copyable:
                continue
            # What a link leads to is copied, so that no write can follow it back.
            if os.path.isfile(real):
                self._sources[twin] = real
            self._restore(twin)
            if os.path.isdir(real):
                self._add(path, twin, [*parents, real])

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
