"""The bot's end of a worker process.

It is no `ProcessPoolExecutor`, whose resource tracker would take 12 MiB for as long as the bot runs.
"""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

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
        self._process: Process | None = None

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
            process = self._process = self._process or await _start()
            assert process.stdin and process.stdout
            async with asyncio.timeout(self._patience):
                process.stdin.write(pickle.dumps((name, arguments, memory_limit)))
                size = int.from_bytes(await process.stdout.readexactly(8))
                result, error = pickle.loads(await process.stdout.readexactly(size))
        except BaseException as fault:
            await self._dismiss()  # or a late answer would be taken for the next caller's
            if isinstance(fault, TimeoutError):
                raise WorkerDied(f"The worker was stopped after {self._patience:g} s in {name}") from fault
            if isinstance(fault, OSError | EOFError):
                raise WorkerDied(f"The worker died in {name}") from fault
            raise
        if error:
            raise error
        return result

    async def _dismiss(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()  # `wait` never returns while half an answer fills the pipe


async def _start() -> Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot.worker.child"),
        stdin=PIPE,
        stdout=PIPE,
        env={name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"},
        start_new_session=True,  # Ctrl+C is for the bot, which then dismisses its workers
    )
