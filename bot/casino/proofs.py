"""Showing a player that a deal was fair."""

from typing import NamedTuple

from bot.casino.game import sheet_of
from bot.casino.house import Desk, Visit
from bot.casino.players import wallet_of
from bot.casino.refusals import LobbyClosed, NoRoundsYet, UnfinishedRound, UnknownRound
from bot.engine.cards import Card
from bot.engine.check import Discrepancy, discrepancies
from bot.engine.record import Record
from bot.engine.shuffle import commitment
from bot.store import forms, records, rounds
from bot.store.connection import keep
from bot.store.rounds import State


class Proof(NamedTuple):
    record: Record
    shoe: tuple[Card, ...]
    """Recomputed from the secret and the seeds, as far as the round drew."""
    wrong: list[Discrepancy]
    names: tuple[str | None, ...]
    next_commitment: str
    suit_letters: bool


def prove(desk: Desk, visit: Visit, typed: str | None = None) -> Proof:
    """Check a finished round of this server: the one named, or the player's last."""
    wallet = wallet_of(desk, visit.server, visit.person)
    assert wallet.secret is not None
    upcoming = commitment(wallet.secret)
    keep(desk.db)  # even a refusal may show this commitment, which is a promise
    if typed is None:
        last = next(records.of_wallet(desk.db, wallet.id, 1), None)
        open_round = rounds.open_round_of(desk.db, wallet.id)
        round_id = forms.read_round_name(last.record.id) if last else open_round
        if round_id is None:
            raise NoRoundsYet(upcoming)
    elif (round_id := forms.read_round_name(typed)) is None:
        raise UnknownRound
    sheet = sheet_of(desk, round_id, visit.server)
    if sheet.state is not State.FINISHED:
        raise LobbyClosed if sheet.state is State.CLOSED else UnfinishedRound(commitment(sheet.secret))
    record = records.find(desk.db, round_id).record
    shoe = desk.house.shuffle(record.secret, [seat.seed for seat in record.seats], record.rules.decks)
    drawn = len(record.dealer) + sum(len(hand) for seat in record.seats for hand in seat.hands)
    return Proof(
        record=record,
        shoe=tuple(shoe[position] for position in range(drawn)),
        wrong=discrepancies(record, desk.house.shuffle),
        names=tuple(player.wallet.name for player in rounds.players(desk.db, round_id)),
        next_commitment=upcoming,
        suit_letters=desk.settings(visit.server).suit_letters,
    )
