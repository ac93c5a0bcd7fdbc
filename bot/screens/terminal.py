"""The terminal game's own words. Like the host's other commands, it speaks only English."""

from collections.abc import Sequence

from bot.casino.economy.bank import Balance
from bot.engine.chips import Chips
from bot.engine.rules import Move, Rules
from bot.model.settings import Settings
from bot.screens import options, words
from bot.screens.language import ENGLISH
from bot.screens.play import guide
from bot.screens.screen import lines
from bot.store.stats import Stats

_KEYS = {
    Move.HIT: "h",
    Move.STAND: "s",
    Move.DOUBLE: "d",
    Move.SPLIT: "p",
    Move.SURRENDER: "r",
    Move.INSURE: "i",
    Move.DECLINE: "n",
}
_OTHER_WORDS = {Move.INSURE: ("y", "yes"), Move.DECLINE: ("no", "d")}
_MEANINGS = {
    Move.HIT: "takes a card",
    Move.STAND: "keeps the cards that you have",
    Move.DOUBLE: "doubles your bet for one last card",
    Move.SPLIT: "makes two hands of a pair, with a second bet",
    Move.SURRENDER: "gives up half your bet",
    Move.INSURE: "bets half as much again that the dealer has blackjack, at 2:1",
    Move.DECLINE: "plays on without insurance",
}
NEXT_MISTAKE = "\nPress Enter for the next, or q to leave: "
DRILL_THESE = "\nDrill these? [Y/n] "


def welcome(rules: Rules) -> str:
    return lines(
        "## Blackjack",
        f"-# {options.rules_in_brief(ENGLISH, rules)}",
        "Type **help** at any time, **?** for a hint during a hand, and **q** to leave.",
    )


def earlier_rules(rules: Rules) -> str:
    return lines(
        "Your open hand keeps the rules of its deal.", f"-# {options.rules_in_brief(ENGLISH, rules)}"
    )


def bet_prompt(balance: Chips, again: Chips | None) -> str:
    offer = f" (Enter for {ENGLISH.amount(again)})" if again else ""
    return f"\nYou have {ENGLISH.chips(balance)}. Bet{offer}: "


def bet_help(settings: Settings) -> str:
    return lines(
        "Get closer to 21 than the dealer, without going over.",
        "J, Q and K count 10. An ace counts 1, or 11 in a “soft” hand.",
        guide.bet_limits(ENGLISH, settings),
        "Type an amount such as **50**, **1.5k**, **25%**, **half** or **all**.",
        "**Enter** repeats your last bet, if you can cover it, and **q** leaves.",
    )


def move_prompt(moves: Sequence[Move]) -> str:
    return ", ".join(f"{words.move_name(ENGLISH, move)} ({_KEYS[move]})" for move in moves) + ": "


def move_help(moves: Sequence[Move]) -> str:
    return lines(
        *(f"**{_KEYS[move]}**  {words.move_name(ENGLISH, move)} {_MEANINGS[move]}." for move in moves),
        "**?**  Hint tells you the best move.",
        "**q**  Quit leaves the game.",
    )


def read_move(typed: str, moves: Sequence[Move]) -> Move | None:
    return next((move for move in moves if typed in (move, _KEYS[move], *_OTHER_WORDS.get(move, ()))), None)


def not_a_move(moves: Sequence[Move]) -> str:
    return f"Type {', '.join(_KEYS[move] for move in moves)}, ? for a hint, help, or q to leave."


def review_prompt(mistakes: int) -> str:
    return f"\nReview your {'mistake' if mistakes == 1 else f'{mistakes} mistakes'}? [Y/n] "


def goodbye(before: Stats, after: Stats, held: Balance) -> str:
    # Only the running totals are read from the difference.
    sitting = Stats._make(now - then for now, then in zip(after, before, strict=True))
    return lines(
        _summary(sitting) if sitting.rounds else None,
        f"A hand is still open, with {ENGLISH.chips(held.staked)} on it." if held.staked else None,
        f"You leave with {ENGLISH.chips(held.chips)}. Goodbye!",
    )


def _summary(sitting: Stats) -> str:
    rounds = ENGLISH.plural("{count} round", "{count} rounds", sitting.rounds)
    return lines(
        f"**This sitting: {rounds}, chips {ENGLISH.signed(sitting.won)}**",
        f"Won {sitting.wins:,} · lost {sitting.losses:,} · pushed {sitting.pushes:,}"
        f" · blackjacks {sitting.blackjacks:,}",
        f"Best moves: {sitting.best_moves:,} of {sitting.moves:,}" if sitting.moves else None,
    )
