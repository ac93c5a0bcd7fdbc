"""Which of the numbers that a file keeps for its users make up the balance."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.files import names
from bot.files.fields import Path
from bot.files.types import BadFile, Problem

_CASH_TIERS = {name: tier for tier, known in enumerate(names.CASH) for name in known} | {names.NADEKO_CASH: 1}


class Choice(NamedTuple):
    """The total counts where a user has one, and else the other two are added."""

    total: Path | None = None
    cash: Path | None = None
    bank: Path | None = None


@lru_cache(1024)
def plain(path: Path) -> Path:
    return tuple(map(names.plain, path))


def is_known(path: Path) -> bool:
    """Whether a plain path ends in a name for money."""
    return bool(path) and (path[-1] in names.AMOUNTS or path[-1] in _CASH_TIERS)


def choose(found: Mapping[Path, str]) -> Choice:
    """`found` has each plain path that leads to a number, with its spelling in the file."""

    def unclear(candidates: Iterable[Path]) -> BadFile:
        return BadFile(Problem.UNCLEAR_FIELDS, names=tuple(found[each] for each in candidates))

    def only(candidates: Sequence[Path]) -> Path | None:
        if len(candidates) > 1:
            raise unclear(candidates)
        return next(iter(candidates), None)

    known = list(filter(is_known, found))
    totals = [path for path in known if path[-1] in names.TOTAL[0]]
    banks = [path for path in known if path[-1] in names.BANK[0]]
    purses = [path for path in known if path[-1] in _CASH_TIERS]
    if not purses:
        # A bank beside numbers of an unknown name may be half of the balance.
        return Choice(total=only(totals or list(found)))
    # `bank.balance` is the bank, unless the whole file is filed under that word.
    if outside := [path for path in purses if "bank" not in path]:
        banks, purses = banks + [path for path in purses if "bank" in path], outside
    cash = only([path for path in purses if not any(_is_surer(other, path) for other in purses)])
    assert cash is not None
    bank, total = only(_beside(cash, banks) or banks), only(_beside(cash, totals))
    if total and not bank:
        # With nothing to add up, a total may well be of something else.
        if cash[-1] not in names.CASH[0]:
            raise unclear([cash, total])
        total = None
    return Choice(total, cash, bank)


def _beside(path: Path, others: Iterable[Path]) -> list[Path]:
    return [other for other in others if other[:-1] == path[:-1]]


def _is_surer(path: Path, other: Path) -> bool:
    """A better name in the same place, or as good a name less deep in the file.

    `chips` wins from anywhere, since a refusal asks for that name.
    """
    tier, other_tier = _CASH_TIERS[path[-1]], _CASH_TIERS[other[-1]]
    if path[:-1] == other[:-1] or (tier == 0) != (other_tier == 0):
        return tier < other_tier
    return tier <= other_tier and len(path) < len(other)
