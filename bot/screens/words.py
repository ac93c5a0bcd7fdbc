"""Numbers, names and times in words."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from bot.engine.cards import ACE, Card, total, value
from bot.engine.chips import CHIP, Chips
from bot.model.refusals import Daily, Where

_MARKDOWN = re.compile(r"[\\`*_~|<>\[\]#]")
# Mentions, links and emoji codes: a zero-width space keeps Discord from seeing them.
_ACTIVE = re.compile(r"(@|:(?=\S)|\.(?=gg/))")
_JOINER = "\u200d"


def chips(amount: Chips) -> str:
    """`1,050`, `7.50`, `−25`."""
    whole, hundredths = divmod(abs(amount), CHIP)
    return f"{'−' * (amount < 0)}{whole:,}" + (f".{hundredths:02}" if hundredths else "")


def in_chips(amount: Chips) -> str:
    return f"{chips(amount)} chip{'s' * (amount != CHIP)}"


def signed(amount: Chips) -> str:
    return "+" * (amount > 0) + chips(amount)


def about(expected: float) -> str:
    """An average cost in chips, which is never shown as nothing."""
    return in_chips(round(expected)) if expected >= 0.5 else "under 0.01 chips"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@lru_cache(maxsize=1024)
def literal(text: str) -> str:
    """Someone's text, shown as typed: no Markdown, mention, link, line break or change of direction."""
    spaced = re.sub(r"\s+", " ", text)
    visible = "".join(c for c in spaced if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return _ACTIVE.sub("\\1\u200b", _MARKDOWN.sub(r"\\\g<0>", visible.strip()))


def quoted(text: str, most: int = 24) -> str:
    return f"“{literal(text[:most])}{'…' * (len(text) > most)}”"


def named(name: str | None) -> str:
    return f"**{literal(name or '') or 'Someone'}**"


def points(cards: tuple[Card, ...]) -> str:
    count, soft = total(cards)
    return f"soft {count}" if soft else str(count)


def card_value(number: int) -> str:
    return "an ace" if number == ACE else f"{'an' if number == 8 else 'a'} {number}"


def upcard(card: Card) -> str:
    return card_value(value(card))


def duration(seconds: float) -> str:
    minutes, rest = divmod(seconds, 60)
    return counted(round(seconds), "second") if rest else counted(int(minutes), "minute")


def moment(at: float, style: str = "f") -> str:
    """Discord shows this in each reader's own time zone; style `R` counts down."""
    return f"<t:{int(at)}:{style}>"


def link(where: Where) -> str:
    server, channel, message = where
    return f"https://discord.com/channels/{server}/{channel}/{message}" if message else f"<#{channel}>"


def channel_list(channels: Sequence[int]) -> str:
    return ", ".join(f"<#{channel}>" for channel in channels)


def daily_news(daily: Daily) -> str:
    if not daily.amount:
        return "This server has no daily chips; a moderator or a friend can give you some."
    if daily.due_at is None:
        return f"Your daily {in_chips(daily.amount)} can be claimed now."
    return f"Your next daily {in_chips(daily.amount)} can be claimed {moment(daily.due_at, 'R')}."


def on_off(on: bool) -> str:
    return "on" if on else "off"
