"""What a restore must not undo: the breaks, bars and deletions in the database that it replaces.

They are only ever added. The file that is restored may be the later of the two, so none is taken as lifted.
"""

from dataclasses import dataclass

from bot.casino.admin import forgetting
from bot.casino.transaction import Transaction
from bot.model.request import DAY
from bot.store import lineage, memberships, restrictions, wallets
from bot.store.connection import Db, StorageError
from bot.store.lineage import Erased
from bot.store.restrictions import REMEMBERED_DAYS, Restriction
from bot.store.wallets import Scope


@dataclass
class Carried:
    breaks: int = 0
    bars: int = 0
    people_deleted: int = 0
    servers_deleted: int = 0
    incomplete: bool = False


def carry_over(tx: Transaction, replaced: Db) -> Carried:
    """The backup's open play must have been ended."""
    carried, same = Carried(), lineage.same_installation(tx.db, replaced)
    # A restriction is kept under a hash, so its owner is found by trying everyone who is known.
    everyone = lineage.people(tx.db) | (set() if same else lineage.people(replaced))
    known = {person: theirs for person in everyone if any(theirs := restrictions.find(replaced, *person))}

    erased = {Erased(*person) for person, theirs in known.items() if _deleted_since(tx, *person, theirs)}
    try:
        erased.update(lineage.erased_since(tx.db, replaced) if same else ())
    except StorageError:  # damage is the usual reason for a restore, and seldom reaches every table
        carried.incomplete = True
    for server, user in erased:
        if user is None:
            _delete_server(tx, server)
            carried.servers_deleted += 1
        elif Erased(server, None) not in erased:
            _delete_person(tx, server, user)
            carried.people_deleted += 1

    hashed = restrictions.all_hashed(replaced)
    if same:
        own = {each.key: each.restriction for each in restrictions.all_hashed(tx.db)}
        for each in hashed:
            joined = _joined(own.get(each.key, Restriction()), each.restriction, tx.now, carried)
            restrictions.save_hashed(tx.db, each._replace(restriction=joined))
    else:
        for person, theirs in known.items():
            joined = _joined(restrictions.find(tx.db, *person), theirs, tx.now, carried)
            restrictions.save(tx.db, *person, joined)
        in_force = sum(each.restriction.in_force(tx.now) for each in hashed)
        carried.incomplete = in_force > sum(theirs.in_force(tx.now) for theirs in known.values())

    for person, theirs in known.items():
        if theirs.barred_at(tx.now):
            memberships.copy_bar(tx.db, *person, restrictions.find(tx.db, *person).bar_ends_at)
    return carried


def _deleted_since(tx: Transaction, server: int, user: int, theirs: Restriction) -> bool:
    """Someone who deleted their data and came back keeps the wallet that they got then."""
    if theirs.departed_until <= restrictions.find(tx.db, server, user).departed_until:
        return False
    wallet, deleted_at = (
        wallets.find(tx.db, Scope(server), user),
        theirs.departed_until - REMEMBERED_DAYS * DAY,
    )
    return wallet is not None and lineage.first_chips_at(tx.db, wallet.id) <= deleted_at


def _delete_server(tx: Transaction, server: int) -> None:
    for held in forgetting.find(tx, server, None):
        forgetting.forget(tx, held)


def _delete_person(tx: Transaction, server: int, user: int) -> None:
    before = restrictions.find(tx.db, server, user)
    for held in forgetting.find(tx, server, user):
        forgetting.forget(tx, held)
    restrictions.save(tx.db, server, user, before)  # it is remembered from when they asked, and not from now


def _joined(ours: Restriction, theirs: Restriction, now: float, carried: Carried) -> Restriction:
    if theirs.break_until > max(ours.break_until, now):
        ours = ours._replace(break_until=theirs.break_until)
        carried.breaks += 1
    if theirs.bar_ends_at > max(ours.bar_ends_at, now):
        ours = ours._replace(barred=True, barred_until=theirs.barred_until)
        carried.bars += 1
    return ours._replace(departed_until=max(ours.departed_until, theirs.departed_until))
