"""True records to check, forge and damage."""

import random

from bot.engine.chips import CHIP
from bot.engine.record import FORMAT, Record, SeatRecord
from bot.engine.round import deal
from bot.engine.rules import Rules, rules_in
from bot.engine.shuffle import ShuffledShoe, commitment


def record_of(end, secret, seeds):
    seats = tuple(
        SeatRecord(str(at), seat.bet, seeds[at], seat.moves, tuple(h.cards for h in seat.hands), end.net(at))
        for at, seat in enumerate(end.seats)
    )
    return Record(
        secret.hex()[:10], end.rules, secret, commitment(secret), seats, end.dealer, end.rules.format
    )


def random_record(seed):
    """Any rules and any table, played with legal moves picked at random."""
    luck = random.Random(seed)
    choices = [rule.choices for rule in rules_in(luck.randint(1, FORMAT))]
    rules, secret = Rules(*map(luck.choice, choices)), luck.randbytes(32)
    seeds = [luck.choice(["lucky 7", '}"{\\', "```"]) for _ in range(luck.randint(1, rules.max_seats))]
    bets = [luck.randint(1, 999) * CHIP for _ in seeds]
    now = deal(rules, bets, ShuffledShoe(secret, seeds, rules.decks))
    while not now.finished:
        moves = [(seat, move) for seat in range(len(seeds)) for move in now.legal_moves(seat)]
        now = now.play(*luck.choice(moves))
    return record_of(now, secret, seeds)
