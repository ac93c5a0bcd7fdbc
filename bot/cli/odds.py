"""`odds` and `edge`: the coach's values on the command line."""

import json
import re
from collections.abc import Sequence
from typing import Annotated, TypeAlias

import typer

from bot.cli.output import Status, stop
from bot.cli.rule_flags import rule_flags
from bot.coach.chart import NUMBERS, Holding, Kind, average_values
from bot.coach.table import ValueTable, Variant, in_shoe, insurance_value
from bot.engine.cards import ACE, TEN, count, value
from bot.engine.rules import Move, Rules
from bot.screens import options, words
from bot.screens.language import ENGLISH

_CARD = r"(10|[2-9ATJQK])(?:[SHDC♠♥♦♣]\ufe0f?)?"
_GAP = r"[\s,+-]*"
# A bare number under 11 is one card, most likely of a hand that lacks its quotes, and one over 21 is two.
_TOTAL = r"\s*(?:(hard|soft)[\s-]*([0-9]{1,3})|(1[1-9]|2[01]))\s*"
_COLUMNS = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)

Hand: TypeAlias = list[int] | Holding
"""The values of its cards, or only its total."""
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]


@rule_flags
def odds(
    hands: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND", help='Cards or a total, as one word or in quotes: "8 8", a,7, 16, "soft 18".'
        ),
    ],
    upcard: Annotated[str, typer.Option(metavar="CARD", help="The dealer's face-up card.")],
    rules: Rules,
    as_json: JsonOption = False,
) -> None:
    """Show what each move is worth, in first bets, once the dealer has no blackjack."""
    shown = _cards(upcard)
    if len(shown) != 1:
        stop(Status.BAD_INPUT, f"The upcard is one card, such as 6, K or A, not {upcard!r}.")
    held = [_total(text) or _hand(text, shown[0], rules) for text in hands]
    table = _solve(rules)
    rows = [(hand, _values(table, rules, hand, shown[0])) for hand in held]
    if not as_json:
        _print_table(rules, shown[0], rows)
        return
    for hand, values in rows:
        ev = {move: round(worth, 8) for move, worth in values.items()}
        print(json.dumps({"hand": _name(hand), "upcard": _ranks(shown), "best": _best(values), "ev": ev}))


@rule_flags
def edge(
    rules: Rules,
    as_json: JsonOption = False,
) -> None:
    """Show the house edge against perfect play."""
    percent = 100 * _solve(rules).house_edge(rules)
    if as_json:
        print(json.dumps({"house_edge_percent": round(percent, 6)}))
        return
    print(_describe(rules))
    print(f"House edge: {percent:.3f}%")
    fares = "loses" if percent > 0 else "wins"
    print(f"Perfect play {fares} {abs(10 * percent):.2f} chips for each 1,000 in first bets.")


def _cards(text: str) -> list[int]:
    """Card values. Case, suits and the gaps between cards do not matter."""
    short = re.sub(r"\b(?:ACE|KING|QUEEN|JACK|TEN)\b", lambda word: word[0][0], text.upper())
    if not re.fullmatch(f"{_GAP}(?:{_CARD}{_GAP})*", short):
        stop(Status.BAD_INPUT, f"Cannot read {text!r} as cards. The ranks are A, 2 to 10, J, Q and K.")
    return [TEN if rank == "10" else value(rank + "S") for rank in re.findall(_CARD, short)]


def _total(text: str) -> Holding | None:
    if not (found := re.fullmatch(_TOTAL, text.lower())):
        return None
    kind, points = Kind(found[1] or Kind.HARD), int(found[2] or found[3])
    if points not in (known := NUMBERS[kind]):
        stop(Status.BAD_INPUT, f"A {kind} total is from {known[0]} to {known[-1]}, not {points}.")
    return Holding(kind, points)


def _hand(text: str, upcard: int, rules: Rules) -> list[int]:
    hand = _cards(text)
    if len(hand) < 2:
        stop(
            Status.BAD_INPUT,
            f'A hand needs two cards or more, not {text!r}. Quote each hand: "8 8", or "hard 8" for a total.',
        )
    if (points := count(hand).points) > 21:
        stop(Status.BAD_INPUT, f"{text!r} is bust at {points}.")
    for card in hand:
        needed, there = [*hand, upcard].count(card), in_shoe(rules.decks, card)
        if needed > there:
            stop(
                Status.BAD_INPUT,
                f"{text!r} against {_ranks([upcard])} is impossible: "
                f"it takes {needed} cards of rank {_ranks([card])}, and the shoe holds {there}.",
            )
    return hand


def _solve(rules: Rules) -> ValueTable:
    from bot.coach.solver import solve  # The bot's process loads this module, and must not load numpy.

    return solve(Variant.of(rules))


def _values(table: ValueTable, rules: Rules, hand: Hand, upcard: int) -> dict[Move, float]:
    if isinstance(hand, Holding):
        return average_values(table, rules, hand, upcard)
    if sorted(hand) == [ACE, TEN]:
        wins, per = rules.blackjack_odds
        return {Move.STAND: wins / per}
    values = table.values(hand, upcard)
    if not rules.surrender:
        values.pop(Move.SURRENDER, None)
    return values


def _best(values: dict[Move, float]) -> Move:
    return max(values, key=values.__getitem__)


def _name(hand: Hand) -> str:
    return f"{hand.kind} {hand.number}" if isinstance(hand, Holding) else _ranks(hand)


def _ranks(cards: Sequence[int]) -> str:
    return " ".join({ACE: "A", TEN: "T"}.get(card, str(card)) for card in cards)


def _describe(rules: Rules) -> str:
    decks, pays, soft17, *others = options.rule_phrases(ENGLISH, rules)
    return f"{decks}, {soft17}, {pays},\n{', '.join(others)}"


def _print_table(rules: Rules, upcard: int, rows: Sequence[tuple[Hand, dict[Move, float]]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    moves = [move for move in _COLUMNS if any(move in values for _, values in rows)]
    table = Table("Hand", "Best", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for move in moves:
        table.add_column(words.move_name(ENGLISH, move), justify="right", no_wrap=True)
    for hand, values in rows:
        best = _best(values)
        cells = {move: Text(f"{worth:+.4f}", "bold" * (move is best)) for move, worth in values.items()}
        table.add_row(_name(hand), best, *(cells.get(move, "") for move in moves))
    print(_describe(rules))
    print(f"Average winnings for a first bet of 1, against {_ranks([upcard])} with no dealer blackjack:")
    Console().print(table)
    if any(isinstance(hand, Holding) for hand, _ in rows):
        print("A total is the average of its hands that are no pair, as on the chart.")
    for hand, _ in rows:
        if upcard == ACE and not isinstance(hand, Holding) and len(hand) == 2:
            print(f"Insuring {_ranks(hand)} before the peek: {insurance_value(rules.decks, hand):+.4f}")
