"""What a host is told of a restore."""

from bot.casino.admin.promises import Carried
from bot.screens.language import ENGLISH
from bot.screens.screen import lines
from bot.screens.words import counted

_NOTHING = "No breaks, bars or deletions could be carried over, as no later database could be read."
_ASK_AGAIN = "Ask moderators and players to repeat any that came after the backup."


def after(rounds_ended: int, carried: Carried | None) -> str:
    return lines(
        "Secrets in a backup may have been revealed since, so its open play is ended:"
        f" {counted(rounds_ended, 'round')} played out or closed.",
        _carried(carried) if carried else f"{_NOTHING} {_ASK_AGAIN}",
        "Everything else after the backup is lost.",
    )


def _carried(carried: Carried) -> str:
    parts = [
        counted(carried.breaks, "break"),
        counted(carried.bars, "bar"),
        counted(carried.people_deleted, "deletion"),
    ]
    if carried.servers_deleted:
        parts.append(counted(carried.servers_deleted, "deleted server"))
    return lines(
        f"Carried over from the database that it replaced: {ENGLISH.listed(parts)}.",
        f"Some others could not be read, or matched to a person. {_ASK_AGAIN}"
        if carried.incomplete
        else None,
    )
