"""The terminal game's own words, and Discord's screens without their markup."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.casino.economy.bank import Balance
from bot.engine.chips import Chips
from bot.engine.rules import Move, Rules
from bot.screens import options, words
from bot.screens.economy.results import outcomes
from bot.screens.language import ENGLISH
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
_MARKUP = re.compile(r"\\(.)|^```\n|\n```$|\*\*|[`\u200b\ufe0e]", re.MULTILINE)
_TO_ASCII = str.maketrans({"−": "-", "▶": ">", "·": "|", "“": '"', "”": '"', "…": "..."})


def plain(text: str) -> str:
    text = re.sub(r"<t:(\d+):\w>", _date, text.replace("\n```\n", "\n"))
    return _MARKUP.sub(lambda found: found[1] or "", text).translate(_TO_ASCII)


def welcome(rules: Rules) -> str:
    return plain(
        f"Blackjack\n{options.rules_in_brief(ENGLISH, rules)}\nType ? for a hint during a hand, and q to leave."
    )


def bet_prompt(balance: Chips) -> str:
    return f"\nYou have {words.in_chips(balance)}. Bet: "


def move_prompt(moves: Sequence[Move]) -> str:
    return ", ".join(f"{move} ({_KEYS[move]})" for move in moves) + ": "


def read_move(typed: str, moves: Sequence[Move]) -> Move | None:
    return next((move for move in moves if typed in (move, _KEYS[move], *_OTHER_WORDS.get(move, ()))), None)


def not_a_move(moves: Sequence[Move]) -> str:
    return f"Type {', '.join(_KEYS[move] for move in moves)}, ? for a hint or q to leave."


def goodbye(before: Stats, after: Stats, held: Balance) -> str:
    # Only the running totals are read from the difference.
    sitting = Stats._make(now - then for now, then in zip(after, before, strict=True))
    summary = lines(
        f"This sitting: {words.counted(sitting.rounds, 'round')}, chips {words.signed(sitting.won)}",
        outcomes(sitting),
        f"Best moves: {sitting.best_moves:,} of {sitting.moves:,}" if sitting.moves else None,
        f"A hand is still open, with {words.in_chips(held.staked)} on it." if held.staked else None,
        f"You leave with {words.in_chips(held.chips)}. Goodbye!",
    )
    return plain(summary)


def _date(found: re.Match[str]) -> str:
    return f"on {datetime.fromtimestamp(int(found[1]), UTC):%Y-%m-%d}"
