"""One run: carries out the Node process's orders, in a process whose project modules are fresh."""

import asyncio
import contextlib
import functools
import inspect
import os
import sys
from types import ModuleType
from typing import Any

from .arguments import arguments_for, schema_for
from .channel import Message
from .failure import Fault, failure_of
from .guards.randomness import reseed
from .hints import convert, hints_of
from .runtime import Runtime
from .to_json import to_json

# After a call, tasks that nothing awaited get this many turns of the event loop.
MAX_TURNS = 100


class Run:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.context = runtime.framework.context_for(runtime.channel)
        self.loop = asyncio.SelectorEventLoop()

    def serve(self) -> None:
        os.chdir(self.runtime.workspace.copy)
        asyncio.set_event_loop(self.loop)
        channel, files = self.runtime.channel, self.runtime.files
        orders = {"list": self._list, "call": self._call, "export": self._export, "wait": self._wait}
        channel.send({"op": "done"})
        while (order := channel.receive())["op"] != "end":
            channel.is_serving = True
            answer: Message
            try:
                self._edit(order.get("edited", {}))
                answer = {"value": to_json(orders[order["op"]](order))}
            except BaseException as error:
                answer = {"failure": failure_of(error, self.runtime.workspace)}
            sys.stdout.flush()
            with channel.lock:
                channel.is_serving = False
                channel.send({"op": "done", **answer, "files": files.texts(), "read": list(files.read)})

    def close(self) -> None:
        self.loop.close()
        asyncio.set_event_loop(None)

    def _edit(self, texts: dict[str, str]) -> None:
        files = self.runtime.files
        for file, text in texts.items():
            with files.unguarded(), open(files.for_writing(file), "w", encoding="utf-8", newline="") as copy:
                copy.write(text)

    def _load(self, file: str) -> ModuleType:
        """A tool's file is imported when it is first needed, which keeps a run short and a broken file harmless."""
        modules, channel = self.runtime.modules, self.runtime.channel
        reseed(os.path.relpath(file, self.runtime.workspace.root))
        known = self.runtime.loaded
        if file not in known:
            channel.tell("importing", value=True)
            try:
                known[file] = modules.load(file)
            except ImportError:
                # The engine imports every file, so this one may rest on what another adds to the path.
                for other in self.runtime.settings.tool_files:
                    with contextlib.suppress(Exception):
                        modules.load(other)
                known[file] = modules.load(file)
            channel.tell("importing", value=False)
        return known[file]

    def _list(self, _: Message) -> list[Message]:
        framework = self.runtime.framework
        tools: list[Message] = []
        for file in self.runtime.settings.tool_files:
            try:
                found = {key: value for key, value in vars(self._load(file)).items() if inspect.isfunction(value)}
            except (Exception, SystemExit):
                # Its tools are listed by name, and a call of one reports the failure.
                with open(file, encoding="utf-8", errors="replace") as source:
                    names = framework.TOOL_NAMES.findall(source.read())
                tools += [{"file": file, "key": name, "name": name} for name in names]
                continue
            named = {tool.__name__: key for key, tool in found.items() if framework.is_tool(tool)}
            for name, key in named.items():
                home = self.runtime.workspace.logical(inspect.unwrap(found[key]).__code__.co_filename)
                tools.append({"file": file, "key": key, "name": name, "home": home, "schema": schema_for(found[key])})
        return tools

    def _call(self, order: Message) -> Any:
        tool = getattr(self._load(order["file"]), order["key"])
        args = arguments_for(tool, order["args"], self.context)
        reseed(order["seed"])
        framework = self.runtime.framework
        return framework.told_to_model(self._finish(framework.start(tool, args)))

    def _export(self, order: Message) -> Any:
        module = self._load(order["file"])
        try:
            value: Any = functools.reduce(getattr, order["name"].split("."), module)
        except AttributeError:
            raise Fault("export-missing", f'{os.path.basename(order["file"])} has no "{order["name"]}"') from None
        if not callable(value):
            return value
        first = next(iter(inspect.signature(value).parameters), None)
        if first is None:
            return self._finish(value())
        given = order.get("input")
        with contextlib.suppress(ValueError):
            given = convert(hints_of(value).get(first, Any), given)
        return self._finish(value(given))

    def _wait(self, order: Message) -> None:
        self._finish(asyncio.sleep(order["seconds"]))

    def _finish(self, work: Any) -> Any:
        result: Any = self.loop.run_until_complete(work) if inspect.isawaitable(work) else work
        for _ in range(MAX_TURNS):
            if not asyncio.all_tasks(self.loop):
                break
            self.loop.run_until_complete(asyncio.sleep(0))
        return result
