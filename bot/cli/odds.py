"""`odds` and `edge`: the coach's values on the command line."""

import json
from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

import typer

from bot.cli.output import Status, stop
from bot.cli.rule_flags import describe, rule_flags
from bot.cli.typed_cards import Hand, name, ranks, read_cards, read_hand, read_upcard
from bot.coach import solver
from bot.coach.chart import Holding, average_values, hands_of
from bot.coach.shoe import (
    VALUES,
    Counts,
    chance_of_blackjack,
    chance_of_deal,
    could_run_out,
    full_shoe,
    insurance_value,
    without,
)
from bot.coach.table import ValueTable, Variant
from bot.engine.cards import ACE, TEN
from bot.engine.rules import Move, Rules

_COLUMNS = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
SeenOption = Annotated[
    list[str] | None, typer.Option(metavar="CARDS", help='Cards that left the shoe before the deal: "2 2 K".')
]


class Valued(NamedTuple):
    hand: Hand
    values: dict[Move, float]
    insurance: float | None
    """Under an ace."""

    @property
    def best(self) -> Move:
        return max(self.values, key=self.values.__getitem__)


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
    seen: SeenOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show what each move is worth, in first bets."""
    shown, held, shoe = read_upcard(upcard), [read_hand(text) for text in hands], _shoe(rules, seen)
    for hand in held:
        _require_deal(rules, shoe, hand, shown)
    table = solver.solve(Variant.of(rules), shoe)
    rows = [
        Valued(hand, _values(table, rules, hand, shown), _insurance(shoe, hand) if shown == ACE else None)
        for hand in held
    ]
    if not as_json:
        _print_table(rules, shoe, shown, rows)
        return
    for row in rows:
        ev = {move: round(worth, 8) for move, worth in row.values.items()}
        line = {"hand": name(row.hand), "upcard": ranks([shown]), "best": row.best, "ev": ev}
        print(json.dumps(line if row.insurance is None else line | {"insurance": round(row.insurance, 8)}))


@rule_flags
def edge(rules: Rules, seen: SeenOption = None, as_json: JsonOption = False) -> None:
    """Show the house edge against perfect play."""
    shoe = _shoe(rules, seen)
    _require_enough(rules, shoe, VALUES, "a round")
    table = solver.solve(Variant.of(rules), shoe)
    percent = 100 * table.house_edge(rules)
    if as_json:
        print(json.dumps({"house_edge_percent": round(percent, 6)}))
        return
    _print_game(rules, shoe)
    print(f"House edge: {percent:.3f}%")
    fares = "loses" if percent > 0 else "wins"
    print(f"Perfect play {fares} {abs(10 * percent):.2f} chips for each 1,000 in first bets.")
    if gain := round(1000 * table.insurance_gain, 2):
        print(f"That includes {gain:.2f} gained by insuring the hands where it pays.")


def _shoe(rules: Rules, seen: list[str] | None) -> Counts:
    full, gone = full_shoe(rules.decks), [card for text in seen or () for card in read_cards(text)]
    _require_cards(full, gone, "--seen")
    return without(full, gone)


def _require_cards(shoe: Counts, cards: Sequence[int], subject: str) -> None:
    for card, there in zip(VALUES, shoe, strict=True):
        if (needed := cards.count(card)) > there:
            wanted = f"{needed} card{'s' * (needed > 1)} of rank {ranks([card])}"
            stop(Status.BAD_INPUT, f"{subject} is impossible: it takes {wanted}, and the shoe holds {there}.")


def _require_enough(rules: Rules, shoe: Counts, pairs: Iterable[int], subject: str) -> None:
    """`pairs` are the card values that might be split."""
    hands = (min(Variant.of(rules).most_hands(pair), int(shoe[pair - ACE])) for pair in pairs)
    if could_run_out(shoe, max([1, *hands])):
        left = f"{sum(shoe)} of {52 * rules.decks} cards"
        stop(Status.BAD_INPUT, f"--seen leaves {left}, so the shoe could run out during {subject}.")


def _require_deal(rules: Rules, shoe: Counts, hand: Hand, upcard: int) -> None:
    subject = f"{name(hand)!r} against {ranks([upcard])}"
    named = [] if isinstance(hand, Holding) else hand
    _require_cards(shoe, [*named, upcard], subject)
    _require_enough(rules, shoe, named[:1] if len(named) == 2 and named[0] == named[1] else (), subject)
    dealt = [cards for cards in _hands(hand) if chance_of_deal(shoe, cards, upcard)]
    if not dealt:
        stop(Status.BAD_INPUT, f"{subject} is impossible: the shoe lacks the cards. Try naming them.")
    if rules.peeks and all(chance_of_blackjack(shoe, cards, upcard) == 1 for cards in dealt):
        stop(Status.BAD_INPUT, f"{subject} is never played: every card left gives the dealer blackjack.")


def _hands(hand: Hand) -> Sequence[Sequence[int]]:
    return hands_of(hand) if isinstance(hand, Holding) else [hand]


def _values(table: ValueTable, rules: Rules, hand: Hand, upcard: int) -> dict[Move, float]:
    if isinstance(hand, Holding):
        return average_values(table, rules, hand, upcard)
    if sorted(hand) == [ACE, TEN]:
        wins, per = rules.blackjack_odds
        tied = 0 if rules.peeks else chance_of_blackjack(table.shoe, hand, upcard)
        return {Move.STAND: (1 - tied) * wins / per}
    values = table.values(hand, upcard)
    if not rules.surrender:
        values.pop(Move.SURRENDER, None)
    return values


def _insurance(shoe: Counts, hand: Hand) -> float:
    weighed = [(chance_of_deal(shoe, cards, ACE), insurance_value(shoe, cards)) for cards in _hands(hand)]
    return sum(chance * worth for chance, worth in weighed) / sum(chance for chance, _ in weighed)


def _print_game(rules: Rules, shoe: Counts) -> None:
    print(describe(rules))
    if gone := 52 * rules.decks - sum(shoe):
        print(f"Cards seen: {gone}. Cards left: {sum(shoe)}.")


def _print_table(rules: Rules, shoe: Counts, upcard: int, rows: Sequence[Valued]) -> None:
    # rich takes longer to load than `edge` or JSON should wait.
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    moves = [move for move in _COLUMNS if any(move in row.values for row in rows)]
    table = Table("Hand", "Best", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for move in moves:
        table.add_column(move.title(), justify="right", no_wrap=True)
    for row in rows:
        cells = {move: Text(f"{ev:+.4f}", "bold" * (move is row.best)) for move, ev in row.values.items()}
        table.add_row(name(row.hand), row.best, *(cells.get(move, "") for move in moves))
    _print_game(rules, shoe)
    given = " with no dealer blackjack" if rules.peeks else ", counting any dealer blackjack"
    print(f"Average winnings for a first bet of 1, against {ranks([upcard])}{given}:")
    Console().print(table)
    if any(isinstance(row.hand, Holding) for row in rows):
        print("A total is the average of its hands that are no pair, as on the chart.")
    for hand, _, insurance in rows:
        if insurance is not None and len(_hands(hand)[0]) == 2:
            print(f"Insuring {name(hand)}{' before the peek' * rules.peeks}: {insurance:+.4f}")
