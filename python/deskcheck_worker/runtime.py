"""The settings, guards and module loader that all runs share."""

import functools
import os
import tempfile
from types import ModuleType

from . import printing, tap
from .channel import Channel
from .failure import current_place
from .frameworks import framework_named
from .guards import connections, randomness
from .guards.clock import Clock
from .guards.files import Files
from .guards.web import Web
from .modules import Modules
from .settings import Settings
from .workspace import Workspace


class Runtime:
    """Installs the guards before any package is imported, since a package keeps references to the originals."""

    def __init__(self, settings: Settings, channel: Channel, workspace: Workspace) -> None:
        self.settings, self.channel, self.workspace = settings, channel, workspace
        self.files = Files(workspace, self._note_open)
        self.modules = Modules(workspace, settings.mocks, self.files)
        self.loaded: dict[str, ModuleType] = {}
        self.place = functools.partial(current_place, workspace)
        channel.place = self.place
        printing.install(channel)
        channel.aliases = {workspace.copy: ".", workspace.folder: "<scratch>"}
        for name, folder in (("HOME", "home"), ("TMPDIR", "tmp")):
            if os.environ.get(name, "").startswith(settings.scratch):
                os.environ[name] = os.path.join(workspace.folder, folder)
        tempfile.tempdir = os.path.join(workspace.folder, "tmp")
        self.clock = Clock(settings.now)
        self.clock.install()
        randomness.install()
        self.files.install()
        self.framework = framework_named(settings.framework)
        self.framework.install(channel, workspace)
        self.modules.patches += Web(channel, self.place).patches.items()
        self.modules.patches.append(("sqlite3.dbapi2", self.files.guard_sqlite))
        for call, module in settings.taps.items():
            self.modules.patches.append((module, functools.partial(tap.install, channel, call)))
        self.modules.install()
        self.connections = connections.Connections(channel, self.place)

    def _note_open(self, path: str) -> bool:
        return self.channel.ask("open", path=path, at=self.place()).get("value") is True

    def forget_run(self) -> None:
        self.loaded.clear()
        self.files.written.clear()
        self.files.read.clear()
        self.clock.elapsed = 0.0
        self.connections.has_started_program = False
