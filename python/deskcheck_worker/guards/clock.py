"""A fixed clock, which jumps to the end of each wait."""

import asyncio
import datetime
import gc
import selectors
import sys
import time
from collections.abc import Callable
from typing import Any

UPTIME = 1000.0
_real_monotonic = time.monotonic


class Clock:
    def __init__(self, start: float) -> None:
        self.start = start
        self.elapsed = 0.0
        # The threads that are running. The clock waits for them, or a timeout would fire before work that is really
        # quicker.
        self.busy = 0

    def now(self) -> float:
        return self.start + self.elapsed

    def sleep(self, seconds: float) -> None:
        self.elapsed += max(seconds, 0)

    def install(self) -> None:
        self._fix_time()
        self._fix_datetime()
        self._fix_event_loops()

    def _fix_time(self) -> None:
        def uptime() -> float:
            return UPTIME + self.elapsed

        def defaulting(convert: Callable[[float], object]) -> Callable[..., object]:
            return lambda seconds=None: convert(self.now() if seconds is None else seconds)

        strftime = time.strftime
        fixed: dict[str, Callable[..., object]] = {
            "sleep": self.sleep,
            "strftime": lambda layout, moment=None: strftime(layout, moment or time.localtime()),
            **{name: defaulting(getattr(time, name)) for name in ("gmtime", "localtime", "ctime")},
        }
        for name, read in (("time", self.now), ("monotonic", uptime), ("perf_counter", uptime)):
            fixed[name] = read
            fixed[f"{name}_ns"] = lambda read=read: round(read() * 1e6) * 1000
        for name, function in fixed.items():
            # So that it is not bound as a method when a class keeps it, as `logging.Formatter` does.
            setattr(time, name, staticmethod(function))

    def _fix_datetime(self) -> None:
        def now(cls: type[datetime.datetime], tz: datetime.tzinfo | None = None) -> datetime.datetime:
            return cls.fromtimestamp(self.now(), tz)

        def utcnow(cls: type[datetime.datetime]) -> datetime.datetime:
            return now(cls, datetime.timezone.utc).replace(tzinfo=None)

        def today(cls: type[datetime.date]) -> datetime.date:
            return cls.fromtimestamp(self.now())

        # The types are changed in place, since sqlite3, pydantic and others do not take a subclass for the real one.
        gc.get_referents(vars(datetime.datetime))[0].update(now=classmethod(now), utcnow=classmethod(utcnow))
        gc.get_referents(vars(datetime.date))[0].update(today=classmethod(today))
        (getattr(sys, "_clear_internal_caches", None) or vars(sys)["_clear_type_cache"])()

    def _fix_event_loops(self) -> None:
        clock = self
        run_in_executor: Any = asyncio.BaseEventLoop.run_in_executor

        class Selector(selectors.SelectSelector):
            def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
                # A loop always watches one socket of its own.
                if timeout is None or clock.busy or len(self.get_map()) > 1:
                    before = _real_monotonic()
                    ready = super().select(timeout)
                    clock.sleep(0 if ready else _real_monotonic() - before)
                    return ready
                ready = super().select(0)
                clock.sleep(0 if ready else timeout)
                return ready

        def finished(_: object) -> None:
            clock.busy -= 1

        def counted(*args: Any) -> Any:
            future = run_in_executor(*args)
            clock.busy += 1
            future.add_done_callback(finished)
            return future

        setattr(selectors, "DefaultSelector", Selector)  # noqa: B010
        setattr(asyncio.BaseEventLoop, "run_in_executor", counted)  # noqa: B010
