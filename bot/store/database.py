"""The running bot's way into the database: one writer that commits in groups, and readers."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite

from bot.store.connection import Db, StorageError, empty_log, open_reader, savepoint, snapshot
from bot.store.schema import open_current

T = TypeVar("T")

BATCH = 64
"""The most use cases in one commit, which bounds how long they hold the event loop."""
ERASE_RETRY_SECONDS = 1


class _Job(NamedTuple):
    work: Callable[[Db], Any]
    long: bool
    done: asyncio.Future[Any]
    in_transaction: bool


class _Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._reading, self._writing = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._queue: deque[_Job] = deque()
        self._draining: asyncio.Task[None] | None = None
        self._erasing: asyncio.Task[None] | None = None
        self._scratch_on_disk: bool | None = None

    async def __aenter__(self) -> "Database":
        self._db, self._reader = open_current(self.path), open_reader(self.path)
        self._peeker = open_reader(self.path)
        self._committer = await aiosqlite.Connection(lambda: self._db, iter_chunk_size=64)
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._erasing:
            self._erasing.cancel()
        if self._draining:
            await self._draining
        self._peeker.close()
        await asyncio.wrap_future(self._reading.submit(self._reader.close))
        self._reading.shutdown()
        self._writing.shutdown()
        await self._committer.close()

    async def read(self, work: Callable[[Db], T]) -> T:
        def at_one_moment() -> T:
            with snapshot(self._reader):
                return work(self._reader)

        return await asyncio.get_running_loop().run_in_executor(self._reading, at_one_moment)

    def peek(self, work: Callable[[Db], T]) -> T:
        """Look up a row or two at once. A reader never waits for the writer, and a thread would cost more."""
        return work(self._peeker)

    def write(self, work: Callable[[Db], T], *, long: bool = False) -> asyncio.Future[T]:
        """Queue `work`. Its result, or its exception, comes only once the commit is on the disk.

        The writer is a task of its own, so a caller that is cancelled cannot tear a transaction.
        """
        return self._enqueue(work, long=long, in_transaction=True)

    def between_commits(self, work: Callable[[Db], T]) -> asyncio.Future[T]:
        """Queue work on the whole file, which SQLite does not allow inside a transaction."""
        return self._enqueue(work, long=True, in_transaction=False)

    async def erase_log(self) -> None:
        """Deleted rows stay in the write-ahead log until it is emptied.

        If a reader or a full disk prevents that now, it is tried again in the background until it works.
        """
        if not await self.between_commits(_try_to_empty_log) and (not self._erasing or self._erasing.done()):
            self._erasing = asyncio.create_task(self._erase_log_later())

    async def _erase_log_later(self) -> None:
        while True:
            await asyncio.sleep(ERASE_RETRY_SECONDS)
            if await self.between_commits(_try_to_empty_log):
                return

    def _enqueue(self, work: Callable[[Db], T], *, long: bool, in_transaction: bool) -> asyncio.Future[T]:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(_Job(work, long, done, in_transaction))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return done

    async def _drain(self) -> None:
        try:
            while self._queue:
                batch = self._next_batch()
                for job, (result, error) in zip(batch, await self._commit(batch), strict=True):
                    if job.done.cancelled():
                        continue
                    if error:
                        job.done.set_exception(error)
                    else:
                        job.done.set_result(result)
        finally:
            self._draining = None

    def _next_batch(self) -> list[_Job]:
        batch = [self._queue.popleft()]
        while self._queue and len(batch) < BATCH and not (batch[0].long or self._queue[0].long):
            batch.append(self._queue.popleft())
        return batch

    async def _commit(self, batch: list[_Job]) -> list[_Outcome]:
        # Short work runs right here. In a thread, each statement would give up the GIL and then wait
        # for a busy event loop to hand it back. So only long work, and the wait for the disk, go to one.
        try:
            if not batch[0].in_transaction:
                return [_Outcome(await self._off_the_loop(batch[0].work))]
            self._keep_scratch(on_disk=batch[0].long)
            if batch[0].long:
                outcomes = await self._off_the_loop(lambda db: _attempt(db, batch))
            else:
                outcomes = _attempt(self._db, batch)
            await commit(self._committer)
        except Exception as error:  # noqa: BLE001 - handed to every caller in the batch
            await self._committer.rollback()
            return [_Outcome(error=error)] * len(batch)
        return outcomes

    def _off_the_loop(self, work: Callable[[Db], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._writing, work, self._db)

    def _keep_scratch(self, *, on_disk: bool) -> None:
        """A savepoint's copies of pages cost a write each on disk, but a long job's would fill memory."""
        if on_disk != self._scratch_on_disk:
            self._db.execute(f"PRAGMA temp_store = {'FILE' if on_disk else 'MEMORY'}")
            self._scratch_on_disk = on_disk


async def commit(db: aiosqlite.Connection) -> None:
    # Unlike `db.commit()`, the statement fails if the transaction has been lost.
    await db.execute("COMMIT")


def _try_to_empty_log(db: Db) -> bool:
    # Play waits behind this, so it gives a reader only a moment.
    (usual,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 20")
    try:
        return empty_log(db)
    except StorageError:
        return False
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual}")


def _attempt(db: Db, batch: list[_Job]) -> list[_Outcome]:
    db.execute("BEGIN IMMEDIATE")
    outcomes = []
    for job in batch:
        try:
            with savepoint(db):
                outcome = _Outcome(job.work(db))
        except Exception as error:  # noqa: BLE001 - handed to its caller
            outcome = _Outcome(error=error)
        if not db.in_transaction:
            # As a full disk can do. Going on would commit the rest of the batch alone.
            raise outcome.error or StorageError("the transaction was lost")
        outcomes.append(outcome)
    return outcomes
