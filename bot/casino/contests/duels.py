"""A duel: a tournament's final for two, with no heats and no board. `final.py` plays its rounds."""

from collections import Counter
from collections.abc import Sequence

from bot.casino.contests import duel_stakes, endings, final
from bot.casino.contests.entry import entrant_of
from bot.casino.economy.bank import wallet_of
from bot.casino.game import load
from bot.casino.play import admission, tables
from bot.casino.play.stacks import STACK
from bot.casino.play.views import Effect, View, up_to_date, view_of
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.engine.rules import Move
from bot.model import refusals
from bot.model.refusals import Where
from bot.model.request import Posting, Request
from bot.store import pending, tournaments, wallets
from bot.store.rounds import ID_GAP_BYTES
from bot.store.tournaments import Terms, Tournament
from bot.store.wallets import Scope

ROUNDS = 5


def admit(tx: Transaction, request: Request, amount: str | Chips | None) -> Chips:
    """The stake, if this player may duel for it here and now. With no amount, it is for honour."""
    settings, wallet = tx.settings(request.server), admission.free_wallet(tx, request)
    require_none(tx, request)
    if amount is None:
        admission.check_restrictions(tx, request)
        if not request.may_play_here(settings):
            raise refusals.WrongChannel(settings.channels)
        return 0
    if not settings.gifts:
        raise refusals.StakesOff
    request.require_settled_in(settings)
    return admission.admit(tx, request, wallet, settings, amount)


def start(tx: Transaction, players: Sequence[Request], stake: Chips, language: str, posting: Posting) -> View:
    server, gap = players[0].server, tx.house.entropy(ID_GAP_BYTES)
    terms = Terms(starts_in=0, minutes=0, hands=0, final_hands=ROUNDS, buy_in=stake, prize=0)
    rules = tx.settings(server).rules
    duel = tournaments.add(tx.db, gap, server, posting.channel, rules, terms, language, tx.now, duel=True)
    duel = duel._replace(pool=wallets.create(tx.db, duel.scope, None).id)
    for player in players:
        stack = wallets.create(tx.db, duel.scope, player.person.user)
        tournaments.add_entrant(tx.db, duel.id, wallet_of(tx, player).id, stack.id, STACK)
    duel_stakes.take(tx, duel)
    return view_of(tx, final.start_duel(tx, duel, posting), Effect.DEALT)


def play(tx: Transaction, request: Request, round_id: int, step: int, move: Move) -> View:
    """As at any table, and the move that ends a round opens the next."""
    view = tables.play(tx, request, round_id, step, move)
    final.keep_up(tx, game := load(tx, round_id))
    return up_to_date(tx, view_of(tx, game, view.effect))


def of_player(tx: Transaction, server: int, user: int) -> Tournament | None:
    """The duel that they are playing."""
    wallet = wallets.find(tx.db, Scope(server), user)
    return wallet and tournaments.duel_of(tx.db, server, wallet.id)


def open_in(tx: Transaction, server: int, user: int | None = None) -> list[Tournament]:
    """With `user`, only theirs."""
    found = tournaments.open_duels(tx.db, server)
    return [duel for duel in found if user is None or entrant_of(tx, duel, user)]


def would_forfeit(tx: Transaction, request: Request) -> bool:
    return of_player(tx, request.server, request.person.user) is not None


def require_none(tx: Transaction, request: Request) -> None:
    if duel := of_player(tx, request.server, request.person.user):
        shown = pending.find(tx.db, duel.round or 0)
        raise refusals.InDuel(Where(duel.server, duel.channel, shown.posting.message if shown else None))


def forfeit(tx: Transaction, server: int, user: int) -> None:
    """Their rival wins at once."""
    if (duel := of_player(tx, server, user)) and (loser := entrant_of(tx, duel, user)):
        tournaments.save_entrant(tx.db, loser._replace(forfeited=True))
        final.cut_short(tx, duel)


def call_off(tx: Transaction, server: int, by: int | None, user: int | None = None) -> None:
    """One member's duel, or all in a server. A moderator cannot get out of their own so: they forfeit it."""
    for duel in open_in(tx, server, user):
        if by and entrant_of(tx, duel, by):
            forfeit(tx, server, by)
        else:
            endings.call_off(tx, duel)


def owed_if_called_off(tx: Transaction, server: int, by: int | None) -> Counter[int]:
    """What calling off all of a server's duels would pay to each wallet."""
    owed: Counter[int] = Counter()
    for duel in tournaments.open_duels(tx.db, server):
        for own, rival in duel_stakes.pairings(tx, duel):
            owed[rival.wallet if by and own.user == by else own.wallet] += duel.terms.buy_in
    return owed
