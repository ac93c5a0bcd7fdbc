"""The bot's end of a worker: a standard pool of one process, with a time-out."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import AsyncIterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any

from bot.worker import child

MEMORY_LIMIT = 220 * 2**20
"""For `call_alone`. With this, the bot and its worker together stay under 400 MiB."""


class WorkerDied(Exception):
    """The process could not start, was killed or ran out of time. The job is not run again."""


class Worker:
    """Runs one call at a time. The process starts on demand and exits when nobody is waiting."""

    def __init__(self, patience_seconds: float = 120) -> None:
        self._patience = patience_seconds
        self._waiting = 0
        self._turn = asyncio.Lock()
        self._pool: _Pool | None = None

    async def call(self, name: str, *arguments: object) -> Any:
        """Call `module:function`. It goes by name so that this process need not import it."""
        async with self.kept(), self._turn:
            return await self._run(name, arguments)

    async def call_alone(self, name: str, *arguments: object) -> Any:
        """Call it in a fresh process. Past `MEMORY_LIMIT` it raises `MemoryError` or `WorkerDied`."""
        async with self._turn:
            await self._dismiss()
            try:
                return await self._run(name, arguments, MEMORY_LIMIT)
            finally:
                await self._dismiss()

    @asynccontextmanager
    async def kept(self) -> AsyncIterator[None]:
        """Count as waiting, so that the process stays for a call that is queued elsewhere."""
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1
            if not self._waiting and not self._turn.locked():
                await self._dismiss()

    async def _run(self, name: str, arguments: tuple[object, ...], memory_limit: int | None = None) -> Any:
        try:
            pool = self._pool = self._pool or _Pool()
            job = asyncio.wrap_future(pool.executor.submit(child.run, name, arguments, memory_limit))
        except (OSError, BrokenExecutor) as error:
            await self._dismiss()
            raise WorkerDied(f"The worker could not start {name} ({error})") from error
        try:
            await asyncio.wait([job], timeout=self._patience)
        finally:
            if job.cancel():  # it is still running: time is up, or the caller was cancelled
                await self._dismiss()
        if job.cancelled():
            raise WorkerDied(f"The worker was stopped after {self._patience:g} s in {name}")
        try:
            return job.result()
        except BrokenExecutor as error:
            await self._dismiss()
            raise WorkerDied(f"The worker died in {name}") from error

    async def _dismiss(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            await pool.close()


class _Pool:
    """An executor with its one process, which it offers no way to kill before Python 3.14."""

    def __init__(self) -> None:
        # The process inherits the environment. The bot has read its token by now.
        os.environ.pop("DISCORD_TOKEN", None)
        os.environ["PYTHONSAFEPATH"] = "1"  # or a stray random.py in the host's folder would be imported
        self.executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), child.prepare)
        others = set(multiprocessing.active_children())
        # It inherits blocked signals too. Ctrl+C is for the bot, which then dismisses its workers.
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, child.END_JOB})
        try:
            self.executor.submit(os.getpid)  # the first job starts the process
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)
        self._processes = set(multiprocessing.active_children()) - others

    async def close(self) -> None:
        self.executor.shutdown(wait=False)
        for process in self._processes:
            if process.pid and process.is_alive():
                with suppress(ProcessLookupError):
                    os.kill(process.pid, child.END_JOB)
            await asyncio.to_thread(process.join)
