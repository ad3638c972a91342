"""Stands in for threads and sockets, which Pyodide lacks: parallel work takes turns."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any


def submit_at_once(_: Any, work: Callable, /, *args: Any, **kwargs: Any) -> Future:
    future: Future = Future()
    try:
        future.set_result(work(*args, **kwargs))
    except BaseException as error:
        future.set_exception(error)
    return future


class TimersOnly(asyncio.BaseEventLoop):
    """asyncio's own loop, with nothing to wait for but time. Pyodide's needs stack switching."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> list[Any]:
        time.sleep(1 if timeout is None else timeout)
        return []

    async def shutdown_default_executor(self, timeout: float | None = None) -> None: ...

    def _process_events(self, events: list[Any]) -> None: ...

    def _write_to_self(self) -> None: ...


def install() -> None:
    from langgraph._internal._queue import SyncQueue  # type: ignore[attr-defined]

    changes: dict[Any, dict[str, Any]] = {
        ThreadPoolExecutor: {"submit": submit_at_once},
        SyncQueue: {"wait": lambda *_, **__: None},  # for a thread to stream something
        asyncio: {"run": asyncio.runners.run, "new_event_loop": TimersOnly},
        asyncio.events: {"new_event_loop": TimersOnly},
    }
    for owner, attributes in changes.items():
        for name, value in attributes.items():
            setattr(owner, name, value)
    asyncio.events._set_running_loop(None)
