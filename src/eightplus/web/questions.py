"""Questions that may take seconds are answered in other processes, so that the table goes on."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from eightplus.app.call import Call
from eightplus.app.execute import carry_out
from eightplus.app.game import Game
from eightplus.app.line import read_request
from eightplus.campaign.seats import Seat
from eightplus.campaign.store import opened
from eightplus.core.refusal import TooLarge
from eightplus.core.report import Report

T = TypeVar("T")

MOST_AT_ONCE = 4


class Questions:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def ask(self, path: Path, call: Call, present: Callable[[Report], T]) -> T:
        """`present` runs in the other process too, since an answer may be megabytes long."""
        self._pool = self._pool or ProcessPoolExecutor(MOST_AT_ONCE, multiprocessing.get_context("spawn"), _begin)
        question = partial(_answer, path, call.seat, call.command.name, call.words, call.options, present)
        try:
            return await asyncio.wrap_future(self._pool.submit(question))
        except BrokenExecutor:
            self.close()
            raise TooLarge("That question could not be finished. Try again, or ask a smaller one.") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _answer(
    path: Path, seat: Seat, name: str, words: Sequence[str], options: Mapping[str, str], present: Callable[[Report], T]
) -> T:
    command, _, _ = read_request(name.split())
    with opened(path) as journal:
        report = carry_out(Call(command, words, options, Game(journal), seat))
    assert isinstance(report, Report)
    return present(report)
