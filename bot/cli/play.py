"""`play`: the same use cases as in Discord, for one player at a terminal."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from random import Random
from typing import Annotated, NoReturn, TypeVar, TypeVarTuple

import typer

from bot.casino.coaching import hints
from bot.casino.economy import bank, standings
from bot.casino.play import solo
from bot.casino.play.views import View
from bot.casino.transaction import House, Transaction, writing
from bot.cli import setup
from bot.coach.grading import worth
from bot.coach.table import ValueTable, Variant
from bot.engine.rules import Rules
from bot.model.refusals import DailyOff, DailySpent, Refusal
from bot.model.request import Person, Request
from bot.model.settings import Settings
from bot.screens import terminal
from bot.screens.coaching import advice
from bot.screens.economy import wallet
from bot.screens.language import ENGLISH
from bot.screens.play import solo_hand
from bot.screens.refusal_text import refusal
from bot.store import schema
from bot.store.connection import Db

_A_FIXED_NOON = 1_767_268_800


def play(
    seed: Annotated[int | None, typer.Option(help="Deal the same game every time, and save nothing.")] = None,
) -> None:
    """Play in this terminal. It needs no token."""
    config = setup.settings()
    letters = config.defaults.suit_letters or "utf" not in sys.stdout.encoding.lower()
    if seed is None:
        house = House(replace(config.defaults, suit_letters=letters))
        own_file = config.database.parent / f"{config.database.stem}-terminal.db"
        database: AbstractContextManager[Db] = setup.writer(replace(config, database=own_file))
    else:
        house = House(
            Settings(suit_letters=letters), clock=lambda: _A_FIXED_NOON, entropy=Random(seed).randbytes
        )
        database = closing(schema.in_memory())
    with database as db:
        TerminalGame(house, db).play()


T = TypeVar("T")
Ts = TypeVarTuple("Ts")

PLAYER = Person(1, "Player")
SERVER = 1


class Leaving(Exception):
    pass


class TerminalGame:
    def __init__(self, house: House, db: Db) -> None:
        self._house, self._db = house, db

    def play(self) -> None:
        before = self._run(standings.standing, PLAYER).stats
        try:
            print(terminal.welcome(self._house.defaults.rules), flush=True)
            self._run(hints.set_coaching, True)
            self._play_on()
        except (Leaving, EOFError, KeyboardInterrupt):
            print()
        after = self._run(standings.standing, PLAYER).stats
        print(terminal.goodbye(before, after, self._run(bank.balance)))

    def _play_on(self) -> NoReturn:
        while True:
            # A hand left open last time comes back, as in Discord, whatever amount is named.
            view = self._run(solo.bet, "") if self._run(bank.balance).staked else self._bet()
            self._table(view.rules)
            while not view.finished:
                _show(solo_hand.story(ENGLISH, view))
                view = self._move(view)
            _show(solo_hand.story(ENGLISH, view))

    def _bet(self) -> View:
        self._table(self._house.defaults.rules)  # first, as a round can end at the deal
        while True:
            if (held := self._run(bank.balance)).chips < self._house.defaults.min_bet:
                self._top_up()
                continue
            try:
                return self._run(solo.bet, _ask(terminal.bet_prompt(held.chips)))
            except Refusal as reason:
                print(terminal.plain(refusal(ENGLISH, reason).text))

    def _top_up(self) -> None:
        try:
            _show(f"Out of chips. {wallet.daily_claimed(ENGLISH, self._run(bank.claim_daily)).text}")
        except (DailySpent, DailyOff) as reason:
            _show(f"Out of chips. {refusal(ENGLISH, reason).text}")
            raise Leaving from None

    def _move(self, view: View) -> View:
        moves = view.seats[0].affordable
        while True:
            typed = _ask(terminal.move_prompt(moves))
            if move := terminal.read_move(typed, moves):
                return self._run(solo.play, view.id, view.step, move)
            print(self._hint(view.id) if typed in ("?", "hint") else terminal.not_a_move(moves))

    def _hint(self, round_id: int) -> str:
        try:
            asked = self._run(hints.ask, round_id)
        except Refusal as reason:
            return terminal.plain(refusal(ENGLISH, reason).text)
        assert isinstance(asked, hints.Question)
        return terminal.plain(advice.hint(asked, worth(self._table(asked.rules), asked.spot)).text)

    def _table(self, rules: Rules) -> ValueTable:
        from bot.coach.solver import solve  # numpy is kept out of the running bot

        variant, values = Variant.of(rules), self._house.values
        if variant not in values:
            values[variant] = solve(variant)
        return values[variant]

    def _run(self, use_case: Callable[[Transaction, Request, *Ts], T], *arguments: *Ts) -> T:
        request = Request(SERVER, PLAYER, int.from_bytes(self._house.entropy(7)), self._house.clock())
        with writing(self._house, self._db) as tx:
            return use_case(tx, request, *arguments)


def _ask(prompt: str) -> str:
    typed = input(prompt).strip().lower()
    if typed in ("q", "quit", "exit"):
        raise Leaving
    return typed


def _show(text: str) -> None:
    print(f"\n{terminal.plain(text)}")
