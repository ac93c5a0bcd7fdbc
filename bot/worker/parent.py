"""The bot's end of a worker process."""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

log = logging.getLogger(__name__)

_PIECE = 2**18


class WorkerDied(Exception):
    pass


class _Pieces(list[memoryview]):
    """A file for `pickle` that copies no large argument, in pieces that the pipe need not buffer either."""

    def write(self, data: bytes) -> None:
        self.extend(memoryview(data)[at : at + _PIECE] for at in range(0, len(data), _PIECE))


class Worker:
    """Runs one call at a time. The process starts on demand and exits when nobody is waiting."""

    def __init__(self, patience_seconds: float = 120) -> None:
        self._waiting = 0
        self._patience = patience_seconds
        self._turn = asyncio.Lock()
        self._process: Process | None = None

    async def call(self, name: str, *arguments: object) -> Any:
        """Call `module:function`. It goes by name so that this process need not import it."""
        request = _Pieces()
        pickle.dump((name, arguments), request)
        async with self.kept(), self._turn:
            try:
                result, error = await self._ask(name, request)
            except WorkerDied as death:
                log.warning("%s; trying again", death)
                result, error = await self._ask(name, request)
        if error:
            raise error
        return result

    async def call_alone(self, name: str, *arguments: object) -> Any:
        """In a process of its own, so that its memory is not added to what other calls have loaded."""
        await self._dismiss_when_idle()
        try:
            return await self.call(name, *arguments)
        finally:
            await self._dismiss_when_idle()

    @asynccontextmanager
    async def kept(self) -> AsyncIterator[None]:
        """Count as waiting, so that the process stays for a call that is queued elsewhere."""
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1
            if not self._waiting:
                await self._dismiss()

    async def _ask(self, name: str, request: _Pieces) -> Any:
        try:
            process = self._process = self._process or await _start()
            assert process.stdin and process.stdout
            async with asyncio.timeout(self._patience):
                for piece in request:
                    process.stdin.write(piece)
                    await process.stdin.drain()
                size = int.from_bytes(await process.stdout.readexactly(8))
                return pickle.loads(await process.stdout.readexactly(size))
        except (OSError, EOFError) as error:
            await self._dismiss(kill=True)
            raise WorkerDied(f"The worker died in {name} ({type(error).__name__})") from error
        except asyncio.CancelledError:
            # Its answer would be taken for the next caller's.
            await self._dismiss(kill=True)
            raise

    async def _dismiss_when_idle(self) -> None:
        async with self._turn:
            await self._dismiss()

    async def _dismiss(self, *, kill: bool = False) -> None:
        process, self._process = self._process, None
        if process and process.stdin and process.stdout:
            process.stdin.close()
            if kill:
                with suppress(ProcessLookupError):
                    process.kill()
            await process.stdout.read()  # `wait` never returns while half an answer fills the pipe
            await process.wait()


async def _start() -> Process:
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot.worker.child"),
        stdin=PIPE,
        stdout=PIPE,
        env=environment | {"OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,  # Ctrl+C is for the bot, which then dismisses its workers
    )
