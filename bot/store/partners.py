"""The members that one member's chips have come from, and gone to, by gift or duel."""

from typing import NamedTuple

from bot.engine.chips import Chips
from bot.store.bulk import joined, total_of
from bot.store.connection import Db
from bot.store.wallets import Wallet

# A gift has two rows: the giver's, and then the receiver's.
_MOVED = """
    SELECT wallet, abs(amount) AS amount FROM memos
    CROSS JOIN ledger ON ledger.id = (SELECT {row}(id) FROM ledger WHERE memo = memos.id)
    WHERE server = :server AND {role} = :user AND kind = 'gift'
    UNION ALL
    SELECT rivals.wallet, buy_in FROM entrants AS own
    CROSS JOIN tournaments ON tournaments.id = own.tournament
    CROSS JOIN entrants AS rivals ON rivals.tournament = own.tournament AND rivals.id != own.id
    WHERE own.wallet = :wallet AND duel AND buy_in AND winner = {winner}.wallet
"""


class Partner(NamedTuple):
    user: int | None
    """None for someone who has deleted their data."""
    total: Chips


def givers(db: Db, server: int, wallet: Wallet) -> list[Partner]:
    return _totals(db, server, wallet, _MOVED.format(role="subject", row="min", winner="own"))


def receivers(db: Db, server: int, wallet: Wallet) -> list[Partner]:
    return _totals(db, server, wallet, _MOVED.format(role="actor", row="max", winner="rivals"))


def _totals(db: Db, server: int, wallet: Wallet, moved: str) -> list[Partner]:
    """The largest first."""
    rows = db.execute(
        f"SELECT user, {total_of('amount')} FROM ({moved}) CROSS JOIN wallets ON id = wallet GROUP BY wallet",
        {"server": server, "user": wallet.user, "wallet": wallet.id},
    )
    return sorted((Partner(user, joined(*halves)) for user, *halves in rows), key=lambda each: -each.total)
