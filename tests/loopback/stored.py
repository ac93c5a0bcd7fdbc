"""What the database holds, read beside the bot, and whether that bears out what players were shown."""

import itertools
import re
from contextlib import closing

from bot.casino.game import load
from bot.casino.transaction import House, reading
from bot.engine.rules import INSURANCE_MOVES, Rules
from bot.engine.shuffle import ShuffledShoe
from bot.model.refusals import UnknownRound
from bot.store.connection import open_reader

_CARD = re.compile(r"\| ?(10|[2-9AJQK])")


def query(database, sql, *values):
    with closing(open_reader(database)) as db:
        return db.execute(sql, values).fetchall()


def round_of(message):
    """The id of the round that a message shows, if it shows one."""
    ids = (button.split(":") for button in message.buttons.values())
    return next((int(words[2]) for words in ids if words[1] in ("move", "tmove", "verify", "deal")), None)


def game(database, message):
    with reading(House(), database) as tx:
        return load(tx, round_of(message))


def seed_dealing(secret, ranks, earlier_seeds=()):
    """A seed that deals as wanted: `ranks` has a word for each card, of the ranks that will do."""

    def suits(seed):
        shoe = ShuffledShoe(secret, [*earlier_seeds, seed], Rules().decks)
        return all(shoe[position][0] in wanted for position, wanted in enumerate(ranks.split()))

    return next(filter(suits, map(str, itertools.count())))


def shown_rounds(interactions):
    return [each for each in interactions if each.result and round_of(each.result)]


def lost(database, interactions):
    """Each solo bet or press whose answer the database does not bear out, with the reason."""
    with reading(House(), database) as tx:
        reasons = [(each, _why_lost(tx, each)) for each in shown_rounds(interactions)]
    return [(each.pressed or "bet", reason) for each, reason in reasons if reason]


def _why_lost(tx, answered):
    try:
        stored = load(tx, round_of(answered.result))
    except UnknownRound:
        return "no such round"
    if stored.seat_of(answered.user) is None:
        return "another player's round"
    if answered.pressed and not _holds_press(stored, *answered.pressed.split(":")[1:]):
        return "no such move"
    if "Verify" in answered.result.buttons and not stored.round.finished:
        return "not settled"
    hands = stored.round.seats[0].hands
    ranks = [
        card[0].replace("T", "10") for card in itertools.chain(stored.round.dealer, *(h.cards for h in hands))
    ]
    shown = _CARD.findall(answered.result.text)
    return None if shown and all(shown.count(rank) <= ranks.count(rank) for rank in shown) else "other cards"


def _holds_press(stored, action, *arguments):
    if action != "move":
        return True
    _, step, move = arguments
    moves = stored.round.seats[0].moves
    if move in INSURANCE_MOVES:
        return move in moves
    return [each for each in moves if each not in INSURANCE_MOVES][int(step) :][:1] == [move]
