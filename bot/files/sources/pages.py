"""Lists that an API gave a page at a time, of which people often save only the first."""

from collections.abc import Iterator
from typing import Any

from bot.files import ids
from bot.files.accounts import Notes
from bot.files.types import Remark


def items(documents: list[Any]) -> list[Any]:
    """Each is a page or a user."""
    return [item for each in documents for item in (each if isinstance(each, list) else [each])]


def users_of(item: object, otherwise: list[Any]) -> list[Any]:
    """Where a page has both lists, `users` holds only names."""
    users = item.get("balances", item.get("users")) if isinstance(item, dict) else None
    return users if isinstance(users, list) else otherwise


def note_missing(items: list[Any], notes: Notes) -> None:
    present = expected = 0
    for item in items:
        if isinstance(item, dict) and ((count := max(_counts(item), default=0)) or users_of(item, [])):
            present, expected = present + 1, max(expected, count)
    if expected > present:
        notes.add(Remark.MISSING_PAGES, count=expected - present, value=str(expected))


def _counts(page: dict[str, Any]) -> Iterator[int]:
    """The number of pages may be one level down, in a part such as `data` or `meta`."""
    for part in (page, *page.values()):
        if isinstance(part, dict) and (count := part.get("total_pages") or part.get("totalPages")):
            yield ids.number(str(count)) or 0
