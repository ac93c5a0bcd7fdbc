"""Calling a tournament's players, and asking whether its winners are still in the server."""

import asyncio
from functools import partial

from bot.casino.contests import calls, endings
from bot.casino.contests.calls import Summons
from bot.chat.painter import Errand, Messages
from bot.chat.payloads import post
from bot.runtime.faults import Undelivered
from bot.screens.contests import tournament_board
from bot.screens.language import language


class EntrantCalls(Messages):
    gaps = 1

    async def draw(self, tournament: int) -> Errand | None:
        summons = await self._runner.read(calls.next_summons, tournament)
        return summons and Errand(summons.tournament.channel, partial(self._post, summons))

    async def _post(self, summons: Summons) -> None:
        tournament = summons.tournament
        screen = tournament_board.summons(language(tournament.language), summons)
        identity = tournament.stage, tournament.id, summons.entrants[0].id
        await self._transport.post_in_channel(tournament.channel, post(screen, *identity))
        await self._runner.run(calls.sent, summons)


class RollCalls(Messages):
    async def draw(self, tournament: int) -> Errand | None:
        waiting = await self._runner.read(endings.awaits_roll_call, tournament)
        return Errand(None, partial(self._ask_and_pay, tournament)) if waiting else None

    async def _ask_and_pay(self, number: int) -> None:
        asked: set[int] = set()
        while (found := await self._runner.read(endings.winners, number)) and (users := {*found[1]} - asked):
            asked |= users
            left = await asyncio.gather(*(self._has_left(found[0].server, user) for user in users))
            if leavers := {user for user, has_left in zip(users, left, strict=True) if has_left}:
                await self._runner.run(endings.strike_off, number, leavers, long=True)
        await self._runner.run(endings.pay, number, long=True)

    async def _has_left(self, server: int, user: int) -> bool:
        try:
            return await self._transport.member_name(server, user) is None
        except Undelivered as error:
            if error.passing:
                raise
            return False  # Discord will not say, which is no reason to take a prize away
