"""Who is asking for something, and where."""

from collections.abc import Container
from typing import NamedTuple

from bot.model.amounts import Writer
from bot.model.languages import SOURCE_LANGUAGE
from bot.model.refusals import TooNew
from bot.model.settings import Places, Settings

DAY = 86_400


class Posting(NamedTuple):
    """Where a round is shown, and the token of an interaction that may edit it."""

    channel: int
    message: int | None
    token: str
    token_at: int
    private: bool = False
    follow_up: bool = False
    """Whether the token's first answer was to another message, so that this one is edited by its id."""


class Person(NamedTuple):
    user: int
    name: str
    bot: bool = False


HOST = Person(0, "")
"""Whoever runs the bot, when they act from the command line."""


class Request(NamedTuple):
    """One thing that a person has asked for, and where."""

    server: int
    person: Person
    interaction: int
    at: float
    """When they asked, by Discord's clock, which is right even when the host's is not."""
    channel: int = 0
    parent: int | None = None
    """The channel above, in a thread."""
    message: int | None = None
    """The message that the answer will edit."""
    token: str = ""
    manager: bool = False
    roles: Container[int] = ()
    joined_at: float = 0
    """When they became a member of the server."""
    category: int | None = None
    language: str = SOURCE_LANGUAGE
    """The one that they read."""
    private: bool = False
    """Whether only they see `message`."""
    writer: Writer = Writer()

    @property
    def actor(self) -> int | None:
        """Who to note beside a change. The host is no member, and is noted as nobody."""
        return None if self.person == HOST else self.person.user

    @property
    def places(self) -> Places:
        return self.channel, self.parent, self.category

    @property
    def posting(self) -> Posting:
        return Posting(self.channel, self.message, self.token, int(self.at), self.private)

    def for_new_message(self) -> "Request":
        """A press's token may come to stand for the pressed message, so it is kept only once it is known."""
        return self._replace(message=None, private=False, token="") if self.message else self

    def require_settled_in(self, settings: Settings) -> None:
        """So that a batch of new accounts cannot pass their starting chips on."""
        if settings.newcomer_days and self.at < (until := self.joined_at + settings.newcomer_days * DAY):
            raise TooNew(int(until))

    def shared_language(self, settings: Settings) -> str:
        """Of a message that they open for everyone."""
        return settings.language or self.language

    def moderates(self, settings: Settings) -> bool:
        return self.manager or settings.moderator_role in self.roles

    def may_play_here(self, settings: Settings) -> bool:
        return settings.allow_rounds(self.places)
