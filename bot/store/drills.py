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


def find(db: Db, wallet: int) -> Drill | None:
    row = db.execute(
        "SELECT answered, correct, cards, missed FROM drills WHERE wallet = ?", (wallet,)
    ).fetchone()
    if row is None:
        return None
    missed = tuple(Missed(due, tuple(cards)) for due, cards in json.loads(row[3]))
    return Drill(row[0], row[1], tuple(row[2].split()), missed)


def save(db: Db, wallet: int, drill: Drill) -> None:
    db.execute(
        """
        INSERT INTO drills (wallet, answered, correct, cards, missed) VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT DO UPDATE SET answered = ?2, correct = ?3, cards = ?4, missed = ?5
        """,
        (wallet, drill.answered, drill.correct, " ".join(drill.cards), json.dumps(drill.missed)),
    )
