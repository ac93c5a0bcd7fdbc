"""How a tournament stands, as its board shows it."""

from typing import NamedTuple

from bot.casino.kinds import CLOSING_SECONDS
from bot.casino.play.stacks import hands_left, stage_ends_at
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.engine.rules import Rules
from bot.store import calendars, ledger, timers, tournaments
from bot.store.timers import Work
from bot.store.tournaments import Entrant, Stage, Terms, Tournament

BOARD_ROWS = 10


class BoardRow(NamedTuple):
    name: str | None
    chips: Chips
    hands_left: int
    prize: Chips
    stacks: tuple[Chips, ...]
    """A finalist's, round by round."""


class Board(NamedTuple):
    id: int
    server: int
    channel: int
    message: int | None
    stage: Stage
    terms: Terms
    rules: Rules
    ends_at: float
    number: int
    pool: Chips
    entrants: int
    rows: tuple[BoardRow, ...]
    pressed: bool
    """Whether a moderator brought this stage about, and not the clock."""
    pressed_by: str | None
    language: str
    symbol: str
    closing: bool = False
    """Whether its countdown is in its last seconds."""
    paying: bool = False
    """Whether the play is over, and the prizes are about to be paid."""
    tie_break: bool = False
    missed: bool = False
    """Whether it was called off because the bot was away."""
    paused_series: bool = False


def final_order(finalists: list[Entrant]) -> list[Entrant]:
    """`finalists` is in the order of the heats, which breaks ties."""
    return sorted(
        (each for each in finalists if not each.forfeited), key=lambda each: each.merit, reverse=True
    )


def _has_tie(placed: list[Entrant]) -> bool:
    """Whether any two of them are level on what ranks them."""
    return len({each.merit if each.final else each.chips for each in placed}) < len(placed)


def to_show(tx: Transaction, number: int) -> Board | None:
    """None once its end has been shown."""
    return board(tx, tournaments.by_id(tx.db, number)) if tournaments.is_unannounced(tx.db, number) else None


def board(tx: Transaction, tournament: Tournament) -> Board:
    db, terms, entrants = tx.db, tournament.terms, tournaments.count(tx.db, tournament.id)
    tie_break, ends_at = False, stage_ends_at(tx, tournament)
    if tournament.stage is Stage.OVER:
        shown = max(tournament.rules.max_seats, 3)
        placed = tournaments.placed(
            db, tournament.id, shown + 1
        )  # the last place shown may rest on a tie too
        listed, tie_break = placed[:shown], _has_tie(placed)
    elif tournament.stage is Stage.FINAL:
        listed = final_order(tournaments.finalists(db, tournament.id))
    else:
        listed = tournaments.leaders(db, tournament.id, BOARD_ROWS)
    rows = tuple(
        BoardRow(
            each.name,
            each.final[-1] if each.final else each.chips,
            hands_left(tournament, each),
            each.prize,
            each.final,
        )
        for each in listed
    )
    series = calendars.series_of(db, tournament.server)
    return Board(
        id=tournament.id,
        server=tournament.server,
        channel=tournament.channel,
        message=tournament.message,
        stage=tournament.stage,
        terms=terms,
        rules=tournament.rules,
        ends_at=ends_at,
        number=tournament.number,
        pool=entrants * terms.buy_in + terms.prize,
        entrants=entrants,
        rows=rows,
        pressed=tournament.memo is not None,
        pressed_by=ledger.reason_of(db, tournament.memo) if tournament.memo else None,
        language=tournament.language,
        symbol=tx.settings(tournament.server).symbol,
        closing=0 < ends_at <= tx.now + CLOSING_SECONDS,
        paying=timers.when(db, Work.PRIZES, tournament.id) is not None,
        tie_break=tie_break,
        missed=tournament.missed,
        paused_series=series is not None and series.paused and series.tournament == tournament.id,
    )
