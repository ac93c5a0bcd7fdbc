"""Which columns of a spreadsheet or a database's table hold the user and the server."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.files import ids, names
from bot.files.accounts import Account, Cell
from bot.files.types import BadFile, Problem

_OTHER_IDS = re.compile("channel|message|role")


class IdColumns(NamedTuple):
    user: int
    server: int | None

    def account(self, cells: Sequence[Cell], fields: Sequence[str], row: int) -> Account:
        server = None if self.server is None else cells[self.server]
        return Account(cells[self.user], server, dict(zip(fields, cells, strict=False)), row)


def find_id_columns(
    headings: Sequence[str], values: Sequence[Sequence[Cell]], server: int, row: int
) -> IdColumns | None:
    """`values` are the first few of each column, and `row` is for a refusal. None if none holds users."""
    plain = list(map(names.plain, headings))

    def named(kind: Sequence[set[str]], among: Sequence[int]) -> int | None:
        for known in kind:
            if found := [column for column in among if plain[column] in known]:
                if len(found) > 1:
                    raise BadFile(Problem.UNCLEAR_IDS, row)
                return found[0]
        return None

    possible = [at for at, name in enumerate(plain) if not (name in names.AMOUNTS or _OTHER_IDS.search(name))]
    with_ids = [at for at in possible if any(map(ids.resembles_id, values[at]))]
    numbered = [at for at in possible if at in with_ids or any(map(ids.number, values[at]))]
    servers = named(names.SERVER, numbered)
    if servers is None and len(with_ids) > 1:
        servers = next((at for at in with_ids if server in map(ids.number, values[at])), None)
    if not (candidates := [at for at in with_ids if at != servers]):
        return None
    users = candidates[0] if len(candidates) == 1 else named(names.USER, candidates)
    if users is None:
        raise BadFile(Problem.UNCLEAR_IDS, row)
    return IdColumns(users, servers)
