"""Names, totals, moves and times in words."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.casino.kinds import CLOSING_SECONDS
from bot.engine.cards import ACE, Card, total, value
from bot.engine.rules import Move
from bot.model.refusals import Daily, Where
from bot.screens.language import Language, later

_MARKDOWN = re.compile(r"[\\`*_~|<>\[\]#]")
# Mentions, links and emoji codes: a zero-width space keeps Discord from seeing them.
_ACTIVE = re.compile(r"(@|:(?=\S)|\.(?=gg/))")
_MOVES = {
    Move.HIT: later("Hit"),
    Move.STAND: later("Stand"),
    Move.DOUBLE: later("Double"),
    Move.SPLIT: later("Split"),
    Move.SURRENDER: later("Surrender"),
    Move.INSURE: later("Insure"),
    Move.DECLINE: later("Decline"),
}
_JOINER = "\u200d"
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@lru_cache(maxsize=1024)
def literal(text: str) -> str:
    """Someone's text, shown as typed: no Markdown, mention, link, line break or change of direction."""
    spaced = re.sub(r"\s+", " ", text)
    visible = "".join(c for c in spaced if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    escaped = _ACTIVE.sub("\\1\u200b", _MARKDOWN.sub(r"\\\g<0>", visible.strip()))
    # Unless it is isolated, right-to-left text draws the numbers beside it into its own order.
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in visible)
    return f"\u2068{escaped}\u2069" if right_to_left else escaped


def quoted(lang: Language, text: str, most: int = 24) -> str:
    return lang.say("“{text}”", text=literal(text[:most]) + "…" * (len(text) > most))


def named(lang: Language, name: str | None) -> str:
    return f"**{literal(name or '') or lang.say('Someone')}**"


def name_list(lang: Language, names: Iterable[str | None], others: int) -> str:
    """`Ann, Bob and 3 others`."""
    listed = [named(lang, name) for name in names]
    if others:
        listed.append(lang.plural("{count} other", "{count} others", others))
    return lang.listed(listed)


def mention(lang: Language, user: int | None) -> str:
    """Anyone can take another's name, but a mention opens the one profile. It pings only with `pings`."""
    return f"<@{user}>" if user else named(lang, None)


def reason(lang: Language, typed: str | None) -> str | None:
    text = literal(typed or "")
    return lang.say("“{text}”", text=text) if text else None


def move_name(lang: Language, move: Move) -> str:
    """As on its button."""
    return lang.say(_MOVES[move])


def points(lang: Language, cards: tuple[Card, ...]) -> str:
    count, soft = total(cards)
    return lang.say("soft {points}", points=count) if soft and count < 21 else str(count)


def card_value(lang: Language, number: int) -> str:
    """`6`, `10`, `ace`. It has no article, which would depend on the sentence around it."""
    return lang.say_as("upcard", "ace") if number == ACE else str(number)


def upcard(lang: Language, card: Card) -> str:
    return card_value(lang, value(card))


def counted(number: int, noun: str) -> str:
    """For the host, who is spoken to in English."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def duration(lang: Language, seconds: float) -> str:
    minutes, rest = divmod(seconds, 60)
    if rest:
        return lang.plural("{count} second", "{count} seconds", round(seconds))
    return lang.plural("{count} minute", "{count} minutes", int(minutes))


def countdown(lang: Language, deadline: float, now: float) -> str:
    """Discord would count on past zero, to "2 seconds ago", so the last seconds are not counted."""
    if deadline - now > CLOSING_SECONDS:
        return moment(math.ceil(deadline), "R")  # up, as a clock starts a little after it was drawn
    # Translators: it stands where a time such as "in 20 seconds" would.
    return lang.say("in a moment")


def at_time(lang: Language, at: float) -> str:
    """For a message that is never edited, where a countdown would go on to "5 minutes ago"."""
    # Translators: it stands where "in 20 seconds" would. {time} is a time of day.
    return lang.say("at {time}", time=moment(at, "t"))


def on_date(lang: Language, at: float) -> str:
    """Like `at_time`, for what may be more than a day away."""
    return lang.say("on {date} at {time}", date=moment(at, "d"), time=moment(at, "t"))


def moment(at: float, style: str = "f") -> str:
    """Discord shows this in each reader's own time zone; style `R` counts down."""
    return f"<t:{int(at)}:{style}>"


def link(where: Where) -> str:
    server, channel, message = where
    return f"https://discord.com/channels/{server}/{channel}/{message}" if message else f"<#{channel}>"


def channel_list(channels: Sequence[int]) -> str:
    return ", ".join(f"<#{channel}>" for channel in channels)


def daily_news(lang: Language, daily: Daily) -> str:
    if not daily.amount:
        return lang.say("This server has no daily chips, but a moderator or a friend can give you some.")
    if daily.due_at is None:
        return lang.say("Your daily is ready to claim: {chips}.", chips=lang.chips(daily.amount))
    return lang.say("Your next daily is due {when}.", when=moment(daily.due_at, "R"))
