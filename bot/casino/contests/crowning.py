"""Passing the champion's role on. Each step is stored, and sent afterwards, so it holds up no prize."""

from bot.casino import mod_log
from bot.casino.transaction import Subject, Transaction
from bot.model.refusals import RoleFault
from bot.store import calendars, crowns, wallets, winners
from bot.store.crowns import Crown, RoleStep
from bot.store.log_posts import Event
from bot.store.wallets import Scope


def pass_on(tx: Transaction, server: int) -> None:
    """Take the role from whoever has it, and give the present one to the latest tournament's winner."""
    for crown in crowns.of_server(tx.db, server):
        _queue(tx, crown._replace(step=RoleStep.TAKE))
    role = calendars.find(tx.db, server).role
    if role and (winner := winners.latest(tx.db, server)) and winner.user:
        _queue(tx, Crown(server, winner.user, role, RoleStep.GIVE))


def try_again(tx: Transaction, server: int) -> None:
    """Only what failed, so that a role that was removed by hand stays off."""
    for crown in crowns.of_server(tx.db, server):
        if crown.fault:
            _queue(tx, crown)


def take_from(tx: Transaction, server: int, user: int) -> None:
    """Of someone who is being forgotten, as nobody could tell later whom to take it from."""
    for crown in crowns.of_server(tx.db, server):
        if crown.user == user:
            _queue(tx, crown._replace(step=RoleStep.TAKE))


def reopen(tx: Transaction) -> None:
    for server in crowns.waiting(tx.db):
        tx.show(Subject.ROLE, server)


def next_step(tx: Transaction, server: int) -> tuple[Crown, int] | None:
    """With the moderator role, which must never be given."""
    waiting = [crown for crown in crowns.of_server(tx.db, server) if crown.step and not crown.fault]
    return (waiting[0], tx.settings(server).moderator_role) if waiting else None


def confirmed(tx: Transaction, crown: Crown, held: bool) -> None:
    if _is_current(tx, crown):
        (crowns.save if held else crowns.remove)(tx.db, crown._replace(step=None))


def failed(tx: Transaction, crown: Crown, fault: RoleFault) -> None:
    """It is tried again after the next tournament, or when a moderator chooses the role again."""
    if _is_current(tx, crown):
        # Each earlier winner's step fails for the same reason, which is worth only one post.
        told = {(each.role, each.step, each.fault) for each in crowns.of_server(tx.db, crown.server)}
        if (crown.role, crown.step, fault) not in told:
            details = {"role": crown.role, "step": crown.step, "fault": fault}
            mod_log.notify(tx, crown.server, Event.ROLE_FAILED, details)
        is_known = wallets.find(tx.db, Scope(crown.server), crown.user)
        (crowns.save if is_known else crowns.remove)(tx.db, crown._replace(fault=fault))


def _queue(tx: Transaction, crown: Crown) -> None:
    crowns.save(tx.db, crown._replace(fault=None))
    tx.show(Subject.ROLE, crown.server)


def _is_current(tx: Transaction, crown: Crown) -> bool:
    """Another tournament or a moderator may have changed the step while it was under way."""
    tx.show(Subject.ROLE, crown.server)  # for the next one
    return crown in crowns.of_server(tx.db, crown.server)
