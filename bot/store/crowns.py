"""Who has a champion's role from the bot, and who is still to get it or to lose it."""

from enum import StrEnum
from typing import NamedTuple

from bot.model.refusals import RoleFault
from bot.store.connection import Db


class RoleStep(StrEnum):
    GIVE = "give"
    TAKE = "take"


class Crown(NamedTuple):
    server: int
    user: int
    role: int
    step: RoleStep | None
    """None once Discord has confirmed that it is given."""
    fault: RoleFault | None = None


def of_server(db: Db, server: int) -> list[Crown]:
    """Those that are to be taken come first."""
    sql = "SELECT user, role, step, fault FROM crowns WHERE server = ? ORDER BY step DESC"
    return [
        Crown(server, user, role, step and RoleStep(step), fault and RoleFault(fault))
        for user, role, step, fault in db.execute(sql, (server,))
    ]


def save(db: Db, crown: Crown) -> None:
    db.execute(
        "INSERT OR REPLACE INTO crowns (server, user, role, step, fault) VALUES (?, ?, ?, ?, ?)", crown
    )


def remove(db: Db, crown: Crown) -> None:
    db.execute("DELETE FROM crowns WHERE server = ? AND user = ? AND role = ?", crown[:3])


def waiting(db: Db) -> list[int]:
    """The servers that have a step to try."""
    sql = "SELECT DISTINCT server FROM crowns WHERE step NOT NULL AND fault IS NULL"
    return [server for (server,) in db.execute(sql)]
