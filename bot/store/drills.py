"""Each player's practice: the question being asked, the set so far, and the scores of past sets."""

import json
from enum import StrEnum
from typing import Any, NamedTuple

from bot.engine.cards import Card
from bot.engine.rules import Move
from bot.store.connection import Db

TREND_SETS = 5
SET_SIZE = 20


class Topic(StrEnum):
    EVERYTHING = "everything"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    WEAK = "weak"
    COUNT = "count"
    DEVIATIONS = "deviations"


class CountedShoe(NamedTuple):
    """Only its past is kept. Each round is drawn from the cards that are left."""

    decks: int
    earlier: tuple[Card, ...] = ()
    """The cards of earlier rounds."""
    table: tuple[tuple[Card, ...], ...] = ()
    """The round on show, with the dealer's hand first. Empty while the true count is asked."""

    @property
    def seen(self) -> tuple[Card, ...]:
        return (*self.earlier, *(card for hand in self.table for card in hand))

    def cleared(self) -> "CountedShoe":
        return CountedShoe(self.decks, self.seen)


class Missed(NamedTuple):
    due: int
    """The count of answers at which it is asked again."""
    cards: tuple[Card, ...]


class Question(NamedTuple):
    cards: tuple[Card, ...]
    """The upcard, then the hand."""
    moves: tuple[Move, ...]


class Slip(NamedTuple):
    """A cell of the chart that a player got wrong, and how far they are with putting it right."""

    holding: str
    upcard: int
    played: Move
    best: Move
    owed: int
    """Right answers until it is no longer a weak spot."""
    at_table: int
    """How often they had got it wrong in rounds for chips, when the drill last asked it."""


class Drill(NamedTuple):
    answered: int = 0
    correct: int = 0
    cards: tuple[Card, ...] = ()
    """The upcard, then the hand. Empty while counting."""
    missed: tuple[Missed, ...] = ()
    earned: int = 0
    """Right answers toward the next payment."""
    paid_day: int = 0
    paid_times: int = 0
    """On that day."""
    topic: Topic = Topic.EVERYTHING
    preset: str | None = None
    """None for the server's rules."""
    # The rest share the column `progress`.
    marks: str = ""
    """The set so far, with 1 for each right answer: `11010`."""
    rules: str = ""
    """Those that the set is asked under, as a round stores them. Empty if they were never noted."""
    withdrawn: int = 0
    """Questions that were replaced unanswered."""
    slips: tuple[Slip, ...] = ()
    shoe: CountedShoe | None = None
    lowest: int = 0
    """Of the counts that are offered as answers."""
    true_count: int = 0
    moves: tuple[Move, ...] = ()
    """The two that a deviation chooses between."""
    mistakes: tuple[Question, ...] = ()
    """From the review. They are asked in this order, ahead of the topic's own questions."""

    @property
    def number(self) -> int:
        """Of the present question. Buttons carry it, so that none answers a question that it did not show."""
        return self.answered + self.withdrawn


class FinishedSet(NamedTuple):
    topic: Topic
    correct: int
    at: int


class Trend(NamedTuple):
    topic: Topic
    scores: tuple[int, ...]
    """Of the last `TREND_SETS` sets, oldest first."""
    best: int
    sets: int


_COLUMNS = Drill._fields[: Drill._fields.index("marks")]


def find(db: Db, wallet: int) -> Drill | None:
    sql = f"SELECT {', '.join(_COLUMNS)}, progress FROM drills WHERE wallet = ?"
    if (row := db.execute(sql, (wallet,)).fetchone()) is None:
        return None
    answered, correct, cards, missed, earned, paid_day, paid_times, topic, preset, progress = row
    due = tuple(Missed(*each) for each in _tuples(json.loads(missed)))
    drill = Drill(
        answered, correct, tuple(cards.split()), due, earned, paid_day, paid_times, Topic(topic), preset
    )
    drill = drill._replace(**{name: _tuples(each) for name, each in json.loads(progress or "{}").items()})
    return drill._replace(
        slips=tuple(Slip(*each[:2], Move(each[2]), Move(each[3]), *each[4:]) for each in drill.slips),
        shoe=drill.shoe and CountedShoe(*drill.shoe),
        moves=tuple(map(Move, drill.moves)),
        mistakes=tuple(Question(cards, tuple(map(Move, moves))) for cards, moves in drill.mistakes),
    )


def _tuples(stored: Any) -> Any:
    return tuple(map(_tuples, stored)) if isinstance(stored, list) else stored


def save(db: Db, wallet: int, drill: Drill) -> None:
    fields = drill._asdict() | {"cards": " ".join(drill.cards), "missed": json.dumps(drill.missed)}
    row = {name: fields.pop(name) for name in _COLUMNS}
    row["progress"] = json.dumps({name: each for name, each in fields.items() if each}, separators=(",", ":"))
    db.execute(
        f"""
        INSERT INTO drills (wallet, {", ".join(row)}) VALUES (?{", ?" * len(row)})
        ON CONFLICT DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in row)}
        """,
        (wallet, *row.values()),
    )


def add_set(db: Db, wallet: int, finished: FinishedSet) -> None:
    db.execute(
        """
        INSERT INTO drill_sets (wallet, number, topic, correct, at)
        SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4 FROM drill_sets WHERE wallet = ?1
        """,
        (wallet, *finished),
    )


def sets(db: Db, wallet: int) -> list[FinishedSet]:
    """Oldest first."""
    sql = "SELECT topic, correct, at FROM drill_sets WHERE wallet = ? ORDER BY number"
    return [FinishedSet(Topic(topic), correct, at) for topic, correct, at in db.execute(sql, (wallet,))]


def trends(db: Db, wallet: int) -> list[Trend]:
    """One for each topic with a finished set, the last practised first."""
    totals = db.execute(
        """
        SELECT topic, max(correct), count(*) FROM drill_sets WHERE wallet = ?
        GROUP BY topic ORDER BY max(number) DESC
        """,
        (wallet,),
    ).fetchall()
    return [Trend(Topic(topic), _latest(db, wallet, topic), best, count) for topic, best, count in totals]


def _latest(db: Db, wallet: int, topic: str) -> tuple[int, ...]:
    sql = "SELECT correct FROM drill_sets WHERE wallet = ? AND topic = ? ORDER BY number DESC LIMIT ?"
    return tuple(correct for (correct,) in db.execute(sql, (wallet, topic, TREND_SETS)))[::-1]
