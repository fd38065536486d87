"""Watches the function that `handoff.package.call` names. The real function still runs."""

import contextlib
import functools
import inspect
from collections.abc import Generator
from typing import Any

from .channel import Channel
from .failure import Fault
from .to_json import to_json


def install(channel: Channel, name: str, module: Any) -> None:
    *path, last = name.split(".")
    owner = functools.reduce(lambda holder, part: getattr(holder, part, None), path, module)
    real: Any = getattr(owner, last, None)
    if not callable(real):
        raise Fault("export-missing", f"cannot be watched: handoff.package.call names {name}, which is not a function")
    is_method = inspect.isclass(owner) and inspect.isfunction(inspect.getattr_static(owner, last))

    @contextlib.contextmanager
    def watching(args: tuple[Any, ...], named: dict[str, Any]) -> Generator[None, None, None]:
        bound = inspect.signature(real).bind(*args, **named)
        bound.apply_defaults()
        given = [*bound.args, *bound.kwargs.values()]
        channel.ask("offer", args=to_json(given[1:] if is_method else given))
        try:
            yield
        except BaseException:
            channel.ask("taken", value=False)
            raise
        if error := channel.ask("taken", value=True).get("error"):
            raise ConnectionError(error)

    def tapped(*args: Any, **named: Any) -> Any:
        with watching(args, named):
            return real(*args, **named)

    async def tapped_async(*args: Any, **named: Any) -> Any:
        with watching(args, named):
            work: Any = real(*args, **named)
            return await work

    wrapper = functools.wraps(real)(tapped_async if inspect.iscoroutinefunction(real) else tapped)
    setattr(owner, last, staticmethod(wrapper) if inspect.isclass(owner) and not is_method else wrapper)
