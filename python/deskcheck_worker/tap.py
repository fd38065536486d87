"""Watches a function that an outlet names. The real function still runs."""

import contextlib
import functools
import inspect
from collections.abc import Generator
from typing import Any

from .channel import Channel
from .failure import Fault
from .to_json import to_json


def install(channel: Channel, call: str, module: Any) -> None:
    name = call.partition("#")[2]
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
        channel.ask("call", target=call, args=to_json(given[1:] if is_method else given), at=channel.place())
        try:
            yield
        except BaseException:
            channel.ask("raised")
            raise

    def returned(result: Any) -> Any:
        """An outage turns the result into an error or a refusal."""
        answer = channel.ask("returned", value=to_json(result))
        if "error" in answer and channel.is_serving:
            raise ConnectionError(answer["error"])
        return answer.get("value", result)

    def tapped(*args: Any, **named: Any) -> Any:
        with watching(args, named):
            result = real(*args, **named)
        return returned(result)

    async def tapped_async(*args: Any, **named: Any) -> Any:
        with watching(args, named):
            work: Any = real(*args, **named)
            result = await work
        return returned(result)

    wrapper = functools.wraps(real)(tapped_async if inspect.iscoroutinefunction(real) else tapped)
    setattr(owner, last, staticmethod(wrapper) if inspect.isclass(owner) and not is_method else wrapper)
