"""Showing a player that a deal was fair."""

from typing import NamedTuple

from bot.casino.economy.bank import wallet_of
from bot.casino.game import row_of
from bot.casino.play import sealing
from bot.casino.transaction import Transaction
from bot.engine.cards import Card
from bot.engine.check import Discrepancy, discrepancies
from bot.engine.record import Record
from bot.engine.shuffle import commitment
from bot.model.refusals import LobbyClosed, NoRoundsYet, UnfinishedRound, UnknownRound
from bot.model.request import Request
from bot.model.settings import CardStyle
from bot.store import encoding, records, rounds
from bot.store.rounds import State


class Proof(NamedTuple):
    record: Record
    shoe: tuple[Card, ...]
    """Recomputed from the secret and the seeds, as far as the round drew."""
    wrong: list[Discrepancy]
    names: tuple[str | None, ...]
    next_commitment: str
    cards: CardStyle
    table_commitment: str | None = None
    """Of the round that its table is about to deal."""


def prove(tx: Transaction, request: Request, typed: str | None = None) -> Proof:
    """Check a finished round of this server: the one named, or the player's last."""
    wallet = wallet_of(tx, request)
    if typed is None:
        last = next(records.of_wallet(tx.db, wallet.id, 1), None)
        open_round = rounds.open_round_of(tx.db, wallet.id)
        round_id = encoding.read_round_name(last.record.id) if last else open_round
        if round_id is None:
            raise NoRoundsYet(sealing.promise(tx, request, wallet))
    elif (round_id := encoding.read_round_name(typed)) is None:
        raise UnknownRound
    row = row_of(tx, round_id, request.server)
    if row.state is not State.FINISHED:
        raise LobbyClosed if row.state is State.CLOSED else UnfinishedRound(commitment(row.secret))
    record = records.find(tx.db, round_id).record
    shoe = tx.house.shuffle(record.secret, [seat.seed for seat in record.seats], record.rules.decks)
    drawn = len(record.dealer) + sum(len(hand) for seat in record.seats for hand in seat.hands)
    following = row_of(tx, rounds.last_of_sitting(tx.db, row.sitting))
    return Proof(
        record=record,
        shoe=tuple(shoe[position] for position in range(drawn)),
        wrong=discrepancies(record, tx.house.shuffle),
        names=tuple(player.wallet.name for player in rounds.players(tx.db, round_id)),
        next_commitment=sealing.promise(tx, request, wallet),
        cards=tx.settings(request.server).card_style(wallet.in_words),
        table_commitment=commitment(following.secret) if following.state is State.LOBBY else None,
    )
