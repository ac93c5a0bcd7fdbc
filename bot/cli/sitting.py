"""A sitting at the terminal: the same use cases as in Discord, for one player."""

from collections.abc import Callable
from typing import NoReturn, TypeVar, TypeVarTuple

from bot.casino import bank, hints, solo, standings
from bot.casino.house import Desk, House, Person, Visit
from bot.casino.refusals import DailyOff, DailySpent, Refusal
from bot.casino.runner import writing
from bot.casino.view import View
from bot.coach.grading import worth
from bot.coach.solver import solve
from bot.coach.table import ValueTable, Variant
from bot.engine.rules import Rules
from bot.screens import bank as bank_screens
from bot.screens import coach, hand, terminal
from bot.screens.refusals import refusal
from bot.store.connection import Db

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

PLAYER = Person(1, "Player")
SERVER = 1


class Leaving(Exception):
    pass


class Sitting:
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
            self._table(view.game.sheet.rules)
            while not view.game.round.finished:
                _show(hand.story(view))
                view = self._move(view)
            _show(hand.story(view))

    def _bet(self) -> View:
        self._table(self._house.defaults.rules)  # first, as a round can end at the deal
        while True:
            if (held := self._run(bank.balance)).chips < self._house.defaults.min_bet:
                self._top_up()
                continue
            try:
                return self._run(solo.bet, _ask(terminal.bet_prompt(held.chips)))
            except Refusal as reason:
                print(terminal.plain(refusal(reason).text))

    def _top_up(self) -> None:
        try:
            _show(f"Out of chips. {bank_screens.daily_claimed(self._run(bank.claim_daily)).text}")
        except (DailySpent, DailyOff) as reason:
            _show(f"Out of chips. {refusal(reason).text}")
            raise Leaving from None

    def _move(self, view: View) -> View:
        game = view.game
        moves = game.affordable_moves(0)
        while True:
            typed = _ask(terminal.move_prompt(moves))
            if move := terminal.read_move(typed, moves):
                return self._run(solo.play, game.id, game.step, move)
            print(self._hint(game.id) if typed in ("?", "hint") else terminal.not_a_move(moves))

    def _hint(self, round_id: int) -> str:
        try:
            asked = self._run(hints.ask, round_id)
        except Refusal as reason:
            return terminal.plain(refusal(reason).text)
        assert isinstance(asked, hints.Question)
        return terminal.plain(coach.hint(asked, worth(self._table(asked.rules), asked.spot)).text)

    def _table(self, rules: Rules) -> ValueTable:
        variant, values = Variant.of(rules), self._house.values
        if variant not in values:
            values[variant] = solve(variant)
        return values[variant]

    def _run(self, use_case: Callable[[Desk, Visit, *Ts], T], *arguments: *Ts) -> T:
        visit = Visit(SERVER, PLAYER, int.from_bytes(self._house.entropy(7)))
        with writing(self._house, self._db) as desk:
            return use_case(desk, visit, *arguments)


def _ask(prompt: str) -> str:
    typed = input(prompt).strip().lower()
    if typed in ("q", "quit", "exit"):
        raise Leaving
    return typed


def _show(text: str) -> None:
    print(f"\n{terminal.plain(text)}")
