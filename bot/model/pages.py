"""Long lists, a page at a time."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Page(NamedTuple, Generic[T]):
    rows: list[T]
    number: int
    """From 0."""
    more: bool


def read_page(fetch: Callable[[int, int], Iterable[T]], number: int, size: int) -> Page[T]:
    """`fetch` takes a limit and an offset. A page that is no longer there gives the first."""
    rows = list(fetch(size + 1, number * size))
    if number and not rows:
        return read_page(fetch, 0, size)
    return Page(rows[:size], number, len(rows) > size)
