"""What people do, and how often. A habit gives an action, or None if there is no occasion for it."""

import io
import json

from bot.casino import agenda
from bot.casino.admin import imports, moderation
from bot.casino.coaching import hints
from bot.casino.economy import bank, gifts
from bot.casino.play import proofs, sealing, solo, tables
from bot.casino.players import breaks, preferences, privacy
from bot.engine.rules import Move
from bot.files.balances import read_balances
from tests.simulation.crowd import A_BOT, CHANNELS, PEOPLE, RESTLESS, ROLE, Action
from tests.simulation.model.amounts import BAD, CHIP, MOST_HELD, from_csv, to_csv
from tests.simulation.model.rounds import BAD_SEED
from tests.simulation.model.verdicts import same

_UNUSUAL = ["all", "half", "max", "25%", "1,000", "1.5k", "2M", "999999999999", *BAD]
_SEEDS = [None] * 20 + ["lucky 7", "lucky 7", "*" * 64, BAD_SEED]
_RULES = {
    "decks": [1, 2, 4, 6, 6, 8, 8],
    "soft17": ["stand", "hit"],
    "das": [True, False],
    "surrender": [True, True, False],
    "blackjack_pays": ["3:2", "6:5"],
    "hole_card": ["peek", "none"],
    "double": ["any", "any", "9-11", "10-11"],
    "max_hands": [2, 3, 4],
    "resplit_aces": [True, False],
    "hit_split_aces": [True, False],
}
_SETTINGS = {
    "min_bet": [CHIP, CHIP, CHIP, 10 * CHIP, 600 * CHIP],
    "max_bet": [500 * CHIP, 10**9 * CHIP],
    "starting_chips": [0, 1000 * CHIP, 1000 * CHIP, 5000 * CHIP],
    "daily_chips": [0, 500 * CHIP, 500 * CHIP, 75 * CHIP],
    "gifts": [True, True, True, False],
    "hints": [True, True, True, False],
    "suit_letters": [True, False],
    "moderator_role": [0, ROLE, ROLE],
}
# Rare moves are favoured, so that a short run meets them all.
_TASTE = {"hit": 3, "stand": 3, "double": 2, "split": 40, "surrender": 1, "insure": 1, "decline": 1}


def _amount(crowd):
    return crowd.pick(_UNUSUAL) if crowd.chance(0.2) else str(crowd.random.randint(1, 120))


def _move(crowd, use_case, shown):
    if not shown:
        return None
    early = [seat for seat in shown.seats if shown.cards.choices(seat)]
    seat = crowd.pick(early if crowd.chance(0.4) else shown.cards.awaited())
    if _dozing(shown, seat):
        return None
    legal = shown.cards.choices(seat)
    (move,) = crowd.random.choices(legal, [_TASTE[each] for each in legal])
    return Action(use_case, (crowd.press(shown, seat), shown.id, shown.cards.step, Move(move)))


def _dozing(shown, seat):
    """Some turns are left to run out. The round's id is random, and gives the same answer each time."""
    return (shown.id + shown.seats.index(seat)) % (3 if shown.cards.insuring else 7) == 0


def _under(crowd, shown, use_case, *arguments):
    return shown and Action(use_case, (crowd.press(shown), shown.id, *arguments))


def bet(crowd):
    return Action(solo.bet, (crowd.idle_request(), _amount(crowd), crowd.pick(_SEEDS)))


def solo_move(crowd):
    return _move(crowd, solo.play, crowd.waiting(table=False))


def solo_again(crowd):
    if not (shown := crowd.seen(table=False, state="finished")):
        return None
    request, in_place = crowd.press(shown), crowd.pick([True, True, False])
    return Action(solo.again, (request, shown.id, crowd.pick([1, 1, 2, _amount(crowd)]), in_place))


def stale_press(crowd):
    at_table = crowd.chance(0.5)
    shown = crowd.seen(table=at_table)
    if not (shown and shown.cards):
        return None
    step, move = crowd.random.randint(0, shown.cards.step), crowd.pick(list(Move))
    return _under(crowd, shown, tables.play if at_table else solo.play, step, move)


def repeat(crowd):
    """The last interaction again, as a double delivery, or an older one, as a replay."""
    return crowd.recent[-1] if crowd.recent and crowd.chance(0.5) else crowd.pick(crowd.recent)


def hint(crowd):
    at_table = crowd.chance(0.5)
    shown = crowd.waiting(table=at_table) if crowd.chance(0.8) else crowd.seen(table=at_table)
    return _under(crowd, shown, hints.ask)


def coaching(crowd):
    return Action(preferences.choose, (crowd.request(), crowd.chance(0.7)))


def verify(crowd):
    shown = crowd.seen(table=crowd.chance(0.5))
    return shown and Action(proofs.prove, (crowd.press(shown), f"{shown.id:x}"))


def open_lobby(crowd):
    # With many lobbies at once none would fill.
    if crowd.waiting(table=True, state="lobby") and crowd.chance(0.8):
        return None
    return Action(tables.open_lobby, (crowd.idle_request(), _amount(crowd)))


def _lobby(crowd):
    return crowd.waiting(table=True, state="lobby") if crowd.chance(0.9) else crowd.seen(table=True)


def join(crowd):
    lobby = _lobby(crowd)
    if lobby and lobby.full() and crowd.chance(0.9):
        return None
    other_bet = (_amount(crowd), crowd.pick(_SEEDS)) if crowd.chance(0.4) else (None, None)
    return lobby and Action(tables.join, (crowd.idle_request(lobby.server), lobby.id, *other_bet))


def leave(crowd):
    return _under(crowd, _lobby(crowd), tables.leave)


def answer_result(crowd):
    lobby = _lobby(crowd)
    if not (lobby and lobby.awaited):
        return None
    user = crowd.pick(lobby.awaited).user
    request = crowd.request(lobby.server, next(person for person in PEOPLE if person.user == user))
    return Action(tables.stay if crowd.chance(0.7) else tables.leave, (request, lobby.id))


def deal(crowd):
    return _under(crowd, _lobby(crowd), tables.deal)


def table_move(crowd):
    return _move(crowd, tables.play, crowd.waiting(table=True))


def table_again(crowd):
    return _under(crowd, crowd.seen(table=True, state="finished"), tables.again)


def balance(crowd):
    return Action(bank.balance, (crowd.request(),))


def daily(crowd):
    if crowd.chance(0.2):
        return _under(crowd, crowd.seen(table=False, state="finished"), solo.refill)
    return Action(bank.claim_daily, (crowd.request(),))


def gift(crowd):
    return Action(gifts.give, (crowd.request(), crowd.pick([*PEOPLE, A_BOT]), _amount(crowd)))


def _confirm(crowd, asked, use_case, ticket, *arguments, **options):
    pressed = asked._replace(interaction=crowd.request().interaction)
    return Action(use_case, (pressed, ticket, *arguments), **options)


def take_break(crowd):
    request = crowd.request(person=crowd.pick(RESTLESS))
    (length,) = crowd.random.choices(list(breaks.Length), [40, 10, 3, 1])
    return Action(
        breaks.ask,
        (request, length),
        then=lambda asked: _confirm(crowd, request, breaks.start, asked[0], length),
    )


def delete(crowd):
    request = crowd.request(person=crowd.pick(RESTLESS))
    return Action(
        privacy.ask_to_delete,
        (request,),
        then=lambda ticket: _confirm(crowd, request, privacy.delete, ticket, long=True),
    )


def _moderator(crowd, server=None):
    """Mostly a manager; sometimes a holder of the role, which may have no power; sometimes neither."""
    manager, roles = crowd.pick([(True, ())] * 8 + [(False, (ROLE,))] * 2 + [(False, ())])
    return crowd.request(server)._replace(manager=manager, roles=roles)


def configure(crowd):
    options = crowd.pick([_RULES, _SETTINGS])
    changes = {name: crowd.pick(options[name]) for name in crowd.random.sample(list(options), 3)}
    return Action(moderation.configure, (_moderator(crowd), changes))


def set_channels(crowd):
    channel = crowd.pick(CHANNELS)
    change = crowd.pick([(CHANNELS[0], None, False), (None, channel, False), (None, None, True)])
    return Action(moderation.set_channels, (_moderator(crowd), *change))


def grant(crowd):
    return Action(moderation.grant, (_moderator(crowd), crowd.pick([*PEOPLE, A_BOT]), _amount(crowd)))


def take(crowd):
    return Action(moderation.take, (_moderator(crowd), crowd.pick(PEOPLE), _amount(crowd)))


def bar(crowd):
    barred = [key for key, hold in crowd.books.holds.items() if hold.barred]
    if not barred or crowd.chance(0.3):
        return Action(moderation.bar, (_moderator(crowd), crowd.pick(PEOPLE), True))
    server, user = crowd.pick(barred)
    member = next(person for person in PEOPLE if person.user == user)
    return Action(moderation.bar, (_moderator(crowd, server), member, False))


def import_file(crowd):
    sizes = [0, 50, *[10**5, 10**6] * 4, MOST_HELD - 50, MOST_HELD]
    listed = crowd.random.sample(PEOPLE, crowd.random.randint(1, 10))
    balances = {person.user: crowd.pick(sizes) or crowd.random.randrange(10**5) for person in listed}
    return _import(crowd, _moderator(crowd), to_csv(balances), balances)


def _import(crowd, request, data, balances, *, handed_back=False):
    read = read_balances(io.BytesIO(data), request.server)
    within_limit = {str(user): chips for user, chips in balances.items() if chips <= MOST_HELD}
    same("the balances read from a file", json.loads(read.rows), within_limit)
    return Action(
        imports.preview_import,
        (request, read.rows, read.total),
        then=lambda preview: _replace(
            crowd, request, imports.apply_import, preview.ticket, read.rows, handed_back=handed_back
        ),
    )


def reset(crowd):
    request = _moderator(crowd)
    return Action(
        imports.preview_reset,
        (request,),
        then=lambda preview: _replace(crowd, request, imports.reset, preview.ticket),
    )


def _replace(crowd, request, use_case, *arguments, handed_back=False):
    def undo(replaced):
        crowd.books.tally["handed-back file imported"] += handed_back
        if not replaced.wallets or crowd.chance(0.6):
            return None
        again = request._replace(interaction=crowd.request().interaction)
        return _import(crowd, again, replaced.csv, from_csv(replaced.csv), handed_back=True)

    return _confirm(crowd, request, use_case, *arguments, long=True, then=undo)


def sweep(_):
    return Action(agenda.sweep, long=True)


def restore(_):
    return Action(sealing.retire_secrets, long=True)


_SOLO = {bet: 90, solo_move: 220, solo_again: 50}
_TABLES = {open_lobby: 25, join: 110, leave: 14, deal: 22, table_move: 230, table_again: 16}
_TABLES |= {answer_result: 60}
_MISHAPS = {stale_press: 40, repeat: 70, hint: 25, verify: 8, coaching: 3}
_CHIPS = {balance: 8, daily: 25, gift: 20, take_break: 2, delete: 4}
_HOUSE = {configure: 10, set_channels: 2, grant: 14, take: 10, bar: 5, import_file: 4, reset: 2}
_EVERYTHING = _SOLO | _TABLES | _MISHAPS | _CHIPS | _HOUSE | {sweep: 2, restore: 1}

MIXES = {
    "everything": _EVERYTHING,
    "tables": _EVERYTHING
    | {habit: 6 * weight for habit, weight in _TABLES.items()}
    | {stale_press: 120, repeat: 200},
}
