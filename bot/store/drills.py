"""Each player's practice: the hand being asked, and the ones due to come back."""

import json
from typing import NamedTuple

from bot.engine.cards import Card
from bot.store.connection import Db


class Missed(NamedTuple):
    due: int
    """The count of answers at which it is asked again."""
    cards: tuple[Card, ...]


class Drill(NamedTuple):
    answered: int
    correct: int
    cards: tuple[Card, ...]
    """The upcard, then the hand."""
    missed: tuple[Missed, ...]
    earned: int = 0
    """Right answers toward the next payment."""
    paid_day: int = 0
    paid_times: int = 0
    """On that day."""


def find(db: Db, wallet: int) -> Drill | None:
    row = db.execute(f"SELECT {', '.join(Drill._fields)} FROM drills WHERE wallet = ?", (wallet,)).fetchone()
    if row is None:
        return None
    missed = tuple(Missed(due, tuple(cards)) for due, cards in json.loads(row[3]))
    return Drill(row[0], row[1], tuple(row[2].split()), missed, *row[4:])


def save(db: Db, wallet: int, drill: Drill) -> None:
    answered, correct, cards, missed, *pay = drill
    db.execute(
        """
        INSERT INTO drills (wallet, answered, correct, cards, missed, earned, paid_day, paid_times)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
        ON CONFLICT DO UPDATE SET
            answered = ?2, correct = ?3, cards = ?4, missed = ?5, earned = ?6, paid_day = ?7, paid_times = ?8
        """,
        (wallet, answered, correct, " ".join(cards), json.dumps(missed), *pay),
    )
