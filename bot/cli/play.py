"""`play`: the same use cases as in Discord, for one player at a terminal."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from random import Random
from typing import Annotated, Any, NoReturn, TypeVar, TypeVarTuple

import typer

from bot.casino.coaching import hints
from bot.casino.economy import bank, standings
from bot.casino.play import solo
from bot.casino.play.views import View
from bot.casino.transaction import House, Transaction, writing
from bot.cli import setup
from bot.cli.rule_flags import rule_change_flags
from bot.coach.table import ValueTable, Variant
from bot.engine.chips import CHIP, Chips
from bot.engine.rules import Rules
from bot.model.refusals import DailyOff, DailySpent, Refusal
from bot.model.request import Person, Request
from bot.model.settings import Settings
from bot.screens import terminal
from bot.screens.coaching import advice
from bot.screens.console import Console
from bot.screens.economy import wallet
from bot.screens.language import ENGLISH
from bot.screens.play import solo_hand
from bot.screens.refusal_text import refusal
from bot.screens.screen import Tone
from bot.store import schema
from bot.store.connection import Db

_A_FIXED_NOON = 1_767_268_800


def play(
    changes: dict[str, Any] | None = None,
    seed: Annotated[int | None, typer.Option(help="Deal the same game every time, and save nothing.")] = None,
) -> None:
    """Play in this terminal. It needs no token."""
    config, changes = setup.settings(), changes or {}
    console = _console()
    letters = config.defaults.suit_letters or not console.unicode
    if seed is None:
        house = House(replace(config.defaults.changed(changes), suit_letters=letters))
        own_file = config.database.parent / f"{config.database.stem}-terminal.db"
        database: AbstractContextManager[Db] = setup.writer(replace(config, database=own_file))
    else:
        settings = Settings(suit_letters=letters).changed(changes)
        house = House(settings, clock=lambda: _A_FIXED_NOON, entropy=Random(seed).randbytes)
        database = closing(schema.in_memory())
    with database as db:
        TerminalGame(house, db, console).play()


command = rule_change_flags(play)


def _console() -> Console:
    colour = sys.stdout.isatty() and os.environ.get("TERM") != "dumb" and not os.environ.get("NO_COLOR")
    return Console(colour, unicode="utf" in sys.stdout.encoding.lower())


T = TypeVar("T")
Ts = TypeVarTuple("Ts")

PLAYER = Person(1, "Player")
SERVER = 1


class Leaving(Exception):
    pass


class TerminalGame:
    def __init__(self, house: House, db: Db, console: Console) -> None:
        self._house, self._db, self._console = house, db, console

    def play(self) -> None:
        before = self._run(standings.standing, PLAYER).stats
        try:
            self._say(terminal.welcome(self._house.defaults.rules))
            self._run(hints.set_coaching, True)
            self._play_on()
        except (Leaving, EOFError, KeyboardInterrupt):
            print()
        after = self._run(standings.standing, PLAYER).stats
        self._say(terminal.goodbye(before, after, self._run(bank.balance)))

    def _play_on(self) -> NoReturn:
        while True:
            # A hand left open last time comes back, as in Discord, whatever amount is named.
            view = self._run(solo.bet, "") if self._run(bank.balance).staked else self._bet()
            if view.rules != self._house.defaults.rules:
                self._show(terminal.earlier_rules(view.rules))
            self._table(view.rules)
            while not view.finished:
                self._show(_hand(view))
                view = self._move(view)
            net = view.seats[0].net
            self._show(_hand(view), Tone.GOOD if net > 0 else Tone.BAD if net else Tone.EVEN)

    def _bet(self) -> View:
        self._table(self._house.defaults.rules)  # first, as a round can end at the deal
        while True:
            if (held := self._run(bank.balance)).chips < self._house.defaults.min_bet:
                self._top_up()
                continue
            again = self._bet_to_repeat(held.chips)
            typed = _ask(terminal.bet_prompt(held.chips, again)) or (str(again // CHIP) if again else "help")
            if typed in ("help", "?"):
                self._say(terminal.bet_help(self._house.defaults))
                continue
            try:
                return self._run(solo.bet, typed)
            except Refusal as reason:
                self._say(refusal(ENGLISH, reason).text)

    def _bet_to_repeat(self, balance: Chips) -> Chips | None:
        past, limits = self._run(standings.history).page.rows, self._house.defaults
        return past[0].bet if past and limits.min_bet <= past[0].bet <= min(limits.max_bet, balance) else None

    def _top_up(self) -> None:
        try:
            claimed = wallet.daily_claimed(ENGLISH, self._run(bank.claim_daily))
        except (DailySpent, DailyOff) as reason:
            self._show(f"Out of chips. {refusal(ENGLISH, reason).text}")
            raise Leaving from None
        self._show(f"Out of chips, so here is your daily.\n{claimed.text}", claimed.tone)

    def _move(self, view: View) -> View:
        moves = view.seats[0].affordable
        while True:
            typed = _ask(terminal.move_prompt(moves))
            if move := terminal.read_move(typed, moves):
                return self._run(solo.play, view.id, view.step, move)
            if typed in ("?", "hint"):
                self._show(self._hint(view.id), Tone.GOLD)
            else:
                self._say(terminal.move_help(moves) if typed == "help" else terminal.not_a_move(moves))

    def _hint(self, round_id: int) -> str:
        try:
            asked = self._run(hints.ask, round_id)
        except Refusal as reason:
            return refusal(ENGLISH, reason).text
        assert isinstance(asked, hints.Question)
        return advice.hint(ENGLISH, asked, self._table(asked.rules)).text

    def _say(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        print(self._console.draw(text, tone), flush=True)

    def _show(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self._say(f"\n{text}", tone)

    def _table(self, rules: Rules) -> ValueTable:
        from bot.coach.solver import solve  # `run` imports this module, and the bot must not load numpy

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


def _hand(view: View) -> str:
    return f"{solo_hand.story(ENGLISH, view)}\n-# {solo_hand.small_print(ENGLISH, view)}"
