"""Imports the project's modules: compiled once, with the contract's mocks in their place."""

import contextlib
import copy
import dataclasses
import importlib
import importlib.util
import itertools
import os
import re
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from .guards.files import Files
from .workspace import Workspace, is_within


class Modules:
    def __init__(self, workspace: Workspace, mocks: dict[str, str], files: Files) -> None:
        self.workspace = workspace
        self._files = files
        self.mocks = mocks
        # What to do to a module once it has run, by its name or by its file in the user's tree.
        self.patches: list[tuple[str, Callable[[Any], None]]] = []
        self._code: dict[str, CodeType] = {}
        self._compiled: list[str] = []
        self._warm: set[str] = set()
        self._newest = ""
        self._generated: dict[str, CodeType] = {}
        self._texts: list[str] = []
        self._specs: dict[tuple[str, ...], ModuleSpec | None] = {}
        self.has_third_party = False

    def install(self) -> None:
        get_code, execute = SourceFileLoader.get_code, SourceFileLoader.exec_module
        search = PathFinder.find_spec
        # The first copy caches an attribute on the class. Made now, it is not taken for state that a run left.
        copy.copy(ModuleSpec("", None))

        def remembered(name: str, path: Any = None, target: ModuleType | None = None) -> ModuleSpec | None:
            """Every run starts with the same files, so a search ends the same way until the run writes one."""
            if self._files.written:
                return search(name, path, target)
            key = (name, *(sys.path if path is None else path))
            if key not in self._specs:
                self._specs[key] = search(name, path, target)
            return copy.copy(self._specs[key])

        def cached(loader: SourceFileLoader, name: str) -> CodeType | None:
            logical = self.workspace.logical(loader.path)
            if loader.path == logical and logical not in self.mocks and not self._is_mock(logical):
                return get_code(loader, name)
            return self._compile(self.mocks.get(logical, logical))

        def patched(loader: SourceFileLoader, module: ModuleType) -> None:
            execute(loader, module)
            for target, patch in self.patches:
                if target in (module.__name__, self.workspace.logical(loader.path)):
                    patch(module)

        setattr(PathFinder, "find_spec", staticmethod(remembered))  # noqa: B010
        setattr(SourceFileLoader, "get_code", cached)  # noqa: B010
        setattr(SourceFileLoader, "exec_module", patched)  # noqa: B010
        # Each dataclass compiles its methods from text, which is much of what a project's import costs.
        setattr(dataclasses, "exec", lambda text, *scopes: exec(self._generate(text), *scopes))  # noqa: B010
        sys.meta_path.insert(0, self)
        for target, patch in self.patches:
            if target in sys.modules:
                patch(sys.modules[target])
        # A project that is installed as editable is on the path under its real name.
        sys.path[:] = [self.workspace.copy, *map(self._in_copy, sys.path)]
        self._warm = set(sys.modules)
        self._newest = next(reversed(sys.modules))

    def find_spec(self, fullname: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        if fullname in self.mocks:
            return importlib.util.spec_from_file_location(fullname, self._in_copy(self.mocks[fullname]))
        # A folder beside the project, which a tool puts on the path, is not in the copy.
        folders = [self._real_if_absent(folder) for folder in sys.path] if path is None else sys.path
        return PathFinder.find_spec(fullname, folders) if folders != sys.path else None

    def load(self, file: str) -> ModuleType:
        """Under its dotted name if it has one, so that another module which imports it shares its state."""
        relative = os.path.splitext(os.path.relpath(file, self.workspace.root))[0]
        dotted = ".".join(relative.split(os.sep)).removesuffix(".__init__")
        path = self._in_copy(file)
        if is_within(file, self.workspace.root) and "." not in relative:
            try:
                spec = importlib.util.find_spec(dotted)
            except ModuleNotFoundError:
                spec = None
            if spec and spec.origin == path:
                return importlib.import_module(dotted)
        name = "deskcheck_" + re.sub(r"\W", "_", relative)
        if name not in sys.modules:
            spec = importlib.util.spec_from_file_location(name, path)
            assert spec and spec.loader
            sys.modules[name] = importlib.util.module_from_spec(spec)
            try:
                spec.loader.exec_module(sys.modules[name])
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]

    def used(self) -> dict[str, list[str]]:
        """What this run had to load, and the next need not."""
        # New modules come last, so only those are read. Touching the others would copy the parent's memory pages.
        fresh = list(itertools.takewhile(self._newest.__ne__, reversed(sys.modules)))
        packages = [
            name for name in fresh[::-1] if name not in self._warm and self._is_installed(sys.modules.get(name))
        ]
        return {"files": self._compiled, "texts": self._texts, "packages": packages}

    def warm(self, files: list[str], texts: list[str], packages: list[str]) -> None:
        """Runs none of the project's code, so that each fork starts with no state of the project's."""
        for file in files:
            with contextlib.suppress(Exception):
                self._compile(file)
        for text in texts:
            self._generate(text)
        path, sys.path = sys.path, [folder for folder in sys.path if not is_within(folder, self.workspace.top)]
        for name in packages:
            self.has_third_party |= name.partition(".")[0] not in sys.stdlib_module_names
            with contextlib.suppress(Exception):
                importlib.import_module(name)
        # Lists every folder on the path now, as each import of a project's folder with no `__init__.py` would.
        PathFinder.find_spec("deskcheck_absent")
        sys.path = path
        self._compiled, self._texts = [], []
        self._warm.update(packages, sys.modules)
        self._newest = next(reversed(sys.modules))

    def _compile(self, file: str) -> CodeType:
        self._files.read[file] = None
        scratch_path = self.workspace.scratch_path_of(file)
        # What a run has written holds for that run alone.
        is_own = scratch_path in self._files.written
        if file in self._code and not is_own:
            return self._code[file]
        with open(self._in_copy(file), "rb") as source:
            code = compile(source.read(), scratch_path, "exec", dont_inherit=True)
        if not is_own:
            self._code[file] = code
            self._compiled.append(file)
        return code

    def _generate(self, text: str) -> CodeType:
        if text not in self._generated:
            self._generated[text] = compile(text, "<string>", "exec", dont_inherit=True)
            self._texts.append(text)
        return self._generated[text]

    def _is_mock(self, file: str) -> bool:
        return file in self.mocks.values()

    def _is_installed(self, module: object) -> bool:
        file = getattr(module, "__dict__", {}).get("__file__")
        if not isinstance(file, str) or is_within(file, self.workspace.top) or file in self.mocks:
            return False
        return "site-packages" in file or "dist-packages" in file or is_within(file, os.path.dirname(os.__file__))

    def _in_copy(self, path: str) -> str:
        is_copied = is_within(path, self.workspace.root) and not is_within(path, sys.prefix)
        return self.workspace.scratch_path_of(path) if is_copied else path

    def _real_if_absent(self, folder: str) -> str:
        path = os.path.normpath(folder)
        is_beside = is_within(path, self.workspace.top) and not is_within(path, self.workspace.copy)
        return self.workspace.logical(path) if is_beside else folder
