"""Doing the work that is due, and stopping the clocks whenever players cannot press."""

import asyncio
import logging
import time

import discord

from bot.casino import agenda
from bot.casino.contests import stages
from bot.casino.play import clocks
from bot.casino.transaction import Outdated, Subject
from bot.chat.call import Call
from bot.chat.round_messages import RoundMessages
from bot.chat.transport import Transport
from bot.model.request import Request
from bot.runtime.jobs import do_due_work
from bot.runtime.runner import Runner

log = logging.getLogger(__name__)

JUMP_SECONDS = 5
"""A longer gap between two ticks means that the host's clock was set, or that the process was frozen."""
QUIET_SECONDS = 2
"""A gateway that has been quiet for longer is sent a heartbeat. Discord allows 120 a minute."""
HEARTBEAT_PATIENCE_SECONDS = 3


class Timekeeper:
    def __init__(
        self, client: discord.AutoShardedClient, runner: Runner, transport: Transport, rounds: RoundMessages
    ) -> None:
        self._client, self._runner, self._transport, self._rounds = client, runner, transport, rounds
        self._checked: set[tuple[int, float]] = set()
        self._stopped_by: str | None = "the start"
        self._last_tick, self._failed_commits = runner.house.clock(), 0
        self._in_doubt: set[Call] = set()
        self._lost: list[Request] = []
        """What people did in time, and Discord did not let count."""

    def stop(self, reason: str) -> None:
        if self._stopped_by is None:
            self._stopped_by = reason
            log.info("The clocks are stopped by %s", reason)

    def open(self, call: Call) -> None:
        """Presses that a silence held up arrive late. No time runs out until each counts or is lost."""
        if call.in_doubt:
            self._in_doubt.add(call)

    def close(self, call: Call) -> None:
        self._in_doubt.discard(call)
        if call.lost:
            self._lost.append(call.request)

    async def tick(self) -> None:
        self._look_for_trouble()
        while self._lost:
            await self._runner.run(clocks.excuse, self._lost.pop())
        await self.show_closing()
        due = await self._runner.read(agenda.due)
        if self._transport.banned or not (self._stopped_by or due):
            return
        heard = all([await self._hears(shard) for shard in self._client.shards])
        self._look_for_trouble()  # again, as listening can take seconds
        if not heard:
            self.stop("silence from Discord's gateway")
        elif self._transport.banned:
            return
        elif reason := self._stopped_by:
            await self._runner.run(agenda.reopen)
            self._stopped_by = None
            log.info("The clocks are running after %s, and everyone has their full time", reason)
        elif not self._lost and all(call.answered for call in self._in_doubt):
            await do_due_work(self._runner)

    async def show_closing(self) -> None:
        rounds, boards = await self._runner.read(lambda tx: (clocks.closing(tx), stages.closing(tx)))
        closing = set(rounds)
        for round_id, _ in closing - self._checked:
            self._rounds.check(round_id)
        self._checked = closing
        for tournament in boards:
            self._runner.show(Outdated(Subject.BOARD, tournament))

    def _look_for_trouble(self) -> None:
        now, failed_commits = self._runner.house.clock(), self._runner.failed_commits
        if abs(now - self._last_tick) > JUMP_SECONDS:
            self.stop("a jump of the host's clock")
        elif failed_commits != self._failed_commits:
            self.stop("a failed write to the database")
        elif self._transport.banned:
            self.stop("Discord's rate limit on this host")
        self._last_tick, self._failed_commits = now, failed_commits

    async def _hears(self, shard: int) -> bool:
        """A connection can die without closing, and discord.py takes longer than a turn to notice."""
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
