"""`play`: the same use cases as in Discord, for one player at a terminal."""

from contextlib import suppress
from typing import Annotated, Any, NoReturn

import typer

from bot.casino.coaching import hints, review
from bot.casino.coaching.review import Review
from bot.casino.drill import lessons
from bot.casino.economy import bank
from bot.casino.play import solo
from bot.casino.play.views import View
from bot.casino.players import preferences, standings
from bot.cli.drill import TerminalDrill
from bot.cli.rule_flags import rule_change_flags
from bot.cli.sitting import PLAYER, Leaving, Sitting
from bot.engine.chips import CHIP, Chips
from bot.model.refusals import DailyOff, DailySpent, Refusal
from bot.screens import terminal
from bot.screens.coaching import advice, mistakes
from bot.screens.economy import wallet
from bot.screens.language import ENGLISH
from bot.screens.play import solo_hand
from bot.screens.refusal_text import refusal
from bot.screens.screen import Tone, lines


def play(
    changes: dict[str, Any] | None = None,
    seed: Annotated[int | None, typer.Option(help="Deal the same game every time, and save nothing.")] = None,
) -> None:
    """Play in this terminal. It needs no token."""
    with TerminalGame.opened(changes or {}, seed) as game:
        game.play()


command = rule_change_flags(play)


class TerminalGame(Sitting):
    def play(self) -> None:
        before = self.run(standings.standing, PLAYER).stats
        try:
            self._say(terminal.welcome(self._house.defaults.rules))
            self.run(preferences.choose, True)
            self._play_on()
        except Leaving:
            with suppress(Leaving, EOFError, KeyboardInterrupt):
                self._offer_review(self.run(standings.standing, PLAYER).stats.rounds - before.rounds)
            print()
        except (EOFError, KeyboardInterrupt):
            print()
        after = self.run(standings.standing, PLAYER).stats
        self._say(terminal.goodbye(before, after, self.run(bank.balance)))

    def _offer_review(self, rounds: int) -> None:
        sitting = self.run(review.latest, rounds)
        moves = (move.graded(self._table(move.rules)) for move in self.run(review.moves_in, sitting.rounds))
        found = Review(sitting, review.mistakes_among(moves))
        if not (found.mistakes and self._agrees(terminal.review_prompt(len(found.mistakes)))):
            return
        for number in range(len(found.mistakes)):
            if number:
                self._ask(terminal.NEXT_MISTAKE)
            self._show(
                lines(mistakes.story(ENGLISH, found, number), mistakes.rules_then(ENGLISH, found, number))
            )
        if self._agrees(terminal.DRILL_THESE):
            self.run(lessons.go_over, found.mistakes)
            TerminalDrill(self._house, self._db, self._console).quiz(None)

    def _agrees(self, question: str) -> bool:
        return self._ask(question) in ("", "y", "yes")

    def _play_on(self) -> NoReturn:
        while True:
            # A hand left open last time comes back, as in Discord, whatever amount is named.
            view = self.run(solo.bet, "") if self.run(bank.balance).staked else self._bet()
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
            if (held := self.run(bank.balance)).chips < self._house.defaults.min_bet:
                self._top_up()
                continue
            again = self._bet_to_repeat(held.chips)
            typed = self._ask(terminal.bet_prompt(held.chips, again)) or (
                str(again // CHIP) if again else "help"
            )
            if typed in ("help", "?"):
                self._say(terminal.bet_help(self._house.defaults))
                continue
            try:
                return self.run(solo.bet, typed)
            except Refusal as reason:
                self._say(refusal(ENGLISH, reason).text)

    def _bet_to_repeat(self, balance: Chips) -> Chips | None:
        past, limits = self.run(standings.history).page.rows, self._house.defaults
        return past[0].bet if past and limits.min_bet <= past[0].bet <= min(limits.max_bet, balance) else None

    def _top_up(self) -> None:
        try:
            claimed = wallet.daily_claimed(ENGLISH, self.run(bank.claim_daily))
        except (DailySpent, DailyOff) as reason:
            self._show(f"Out of chips. {refusal(ENGLISH, reason).text}")
            raise Leaving from None
        self._show(f"Out of chips, so here is your daily.\n{claimed.text}", claimed.tone)

    def _move(self, view: View) -> View:
        moves = view.seats[0].affordable
        while True:
            typed = self._ask(terminal.move_prompt(moves))
            if move := terminal.read_move(typed, moves):
                return self.run(solo.play, view.id, view.step, move)
            if typed in ("?", "hint"):
                self._show(self._hint(view.id), Tone.GOLD)
            else:
                self._say(terminal.move_help(moves) if typed == "help" else terminal.not_a_move(moves))

    def _hint(self, round_id: int) -> str:
        try:
            asked = self.run(hints.ask, round_id)
        except Refusal as reason:
            return refusal(ENGLISH, reason).text
        assert isinstance(asked, hints.HintQuestion)
        return advice.hint(ENGLISH, asked, self._table(asked.rules)).text


def _hand(view: View) -> str:
    return f"{solo_hand.story(ENGLISH, view)}\n-# {solo_hand.small_print(ENGLISH, view)}"
