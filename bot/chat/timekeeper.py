"""Running the rounds' clocks, and stopping them whenever players cannot press."""

import asyncio
import time

import discord

from bot.casino.contests import stages
from bot.casino.play import clocks
from bot.casino.transaction import Transaction
from bot.chat.painter import Painter
from bot.chat.transport import Transport
from bot.runtime.jobs import expire_due
from bot.runtime.runner import Runner
from bot.store import pending

CHECK_SECONDS = 3
JUMP_SECONDS = 5
"""A longer gap between two ticks means that the host's clock was set, or that the process was frozen."""
WATCH_SECONDS = 30
"""The gateway is watched for this long before a deadline, as a silence may be over by the deadline itself."""
QUIET_SECONDS = 2
"""After this long without a word, a watched gateway is sent a heartbeat. Discord allows 120 a minute."""
HEARTBEAT_PATIENCE_SECONDS = 3


class Timekeeper:
    def __init__(
        self, client: discord.AutoShardedClient, runner: Runner, transport: Transport, painter: Painter
    ) -> None:
        self._client, self._runner, self._transport = client, runner, transport
        self._painter = painter
        self._checked: set[tuple[int, float]] = set()
        self._stopped = True
        self._last_tick, self._failed_commits = 0.0, 0

    def stop(self) -> None:
        self._stopped = True

    async def tick(self) -> None:
        self._look_for_trouble()
        if self._transport.banned or not (self._stopped or await self._runner.read(_deadline_is_near)):
            return
        heard = all([await self._hears(shard) for shard in self._client.shards])
        self._look_for_trouble()  # again, as listening can take seconds
        if not heard or self._transport.banned:
            self.stop()
        elif self._stopped:
            self._stopped = False  # if this commit fails too, the next tick stops them again
            await self._runner.run(stages.reopen)
        else:
            await self._check_messages()
            await expire_due(self._runner)

    async def _check_messages(self) -> None:
        """Only an edit finds out that a table was deleted, so one is sent before its time runs out."""
        closing = set(await self._runner.read(clocks.tables_due_within, CHECK_SECONDS))
        for round_id, _ in closing - self._checked:
            self._painter.repaint(round_id)
        self._checked = closing

    def _look_for_trouble(self) -> None:
        now, failed_commits = self._runner.house.clock(), self._runner.failed_commits
        jumped = abs(now - self._last_tick) > JUMP_SECONDS
        if jumped or failed_commits != self._failed_commits or self._transport.banned:
            self.stop()
        self._last_tick, self._failed_commits = now, failed_commits

    async def _hears(self, shard: int) -> bool:
        """A connection can die without closing, which discord.py takes up to a minute to notice."""
        socket = self._client._get_websocket(shard_id=shard)
        if not socket.open or (pulse := socket._keep_alive) is None:
            return False
        if time.perf_counter() - (heard_at := pulse._last_recv) < QUIET_SECONDS:
            return True
        try:
            async with asyncio.timeout(HEARTBEAT_PATIENCE_SECONDS):
                await socket.send_heartbeat(pulse.beat())
                while pulse._last_recv == heard_at:
                    await asyncio.sleep(0.02)
        except (OSError, discord.ConnectionClosed):
            return False
        return True


def _deadline_is_near(tx: Transaction) -> bool:
    return bool(pending.due(tx.db, tx.now + WATCH_SECONDS) or stages.due(tx, WATCH_SECONDS))
