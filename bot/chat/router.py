"""From a button's id to the method that handles it."""

import inspect
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar

from bot.chat.call import Call
from bot.screens import notices
from bot.screens.screen import ID_VERSION, Action

Handler: TypeAlias = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


def button(action: Action) -> Callable[[H], H]:
    """Mark a cog's method. It gets the call, then the id's arguments as its annotations say."""

    def mark(handler: H) -> H:
        handler.__dict__["action"] = action
        return handler

    return mark


def _number(word: str) -> int:
    if not 0 <= (number := int(word)) < 2**63:
        raise ValueError(word)
    return number


_READERS: dict[object, Callable[[str], Any]] = {int: _number}


class Router:
    def __init__(self) -> None:
        self.routes: dict[str, tuple[Handler, list[Callable[[str], Any]]]] = {}

    def add(self, cog: object) -> None:
        for _, method in inspect.getmembers(cog, inspect.ismethod):
            if action := getattr(method, "action", None):
                _, *arguments = inspect.signature(method).parameters.values()
                self.routes[action] = (
                    method,
                    [_READERS.get(each.annotation, each.annotation) for each in arguments],
                )

    def find(self, call: Call, custom_id: str) -> Callable[[], Awaitable[None]]:
        """The handler, ready to run."""
        action, *words = custom_id.removeprefix(f"{ID_VERSION}:").split(":")
        try:
            handler, readers = self.routes[action]
            arguments = [read(word) for read, word in zip(readers, words, strict=True)]
        except (KeyError, ValueError):
            return partial(call.tell, notices.unknown_button(call.language, action))
        return partial(handler, call, *arguments)
