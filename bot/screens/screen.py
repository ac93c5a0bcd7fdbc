"""What a screen is made of."""

import re
from collections.abc import Sequence
from enum import Enum, IntEnum, StrEnum
from typing import Any, NamedTuple, TypeAlias

from bot.model.pages import Page
from bot.screens.language import Language

ID_VERSION = "bj1"
LONGEST_TEXT = 3700
"""Discord allows a message 4,000 characters, which its small print shares."""
_CUSTOM_EMOJI = re.compile(r"<a?:(\w+):\d+>")


class Action(StrEnum):
    """What a button does. Messages that are already out carry these words and their arguments."""

    MOVE = "move"
    AGAIN = "again"
    HINT = "hint"
    VERIFY = "verify"
    DAILY = "daily"
    DAILY_IN_REPLY = "claim"
    DAILY_ON_RESULT = "refill"
    DRILL = "drill"
    TABLE_MOVE = "tmove"
    TABLE_AGAIN = "tagain"
    STAY = "stay"
    JOIN = "join"
    OTHER_BET = "other"
    JOIN_WITH = "joinwith"
    JOIN_FOR = "joinfor"
    LEAVE = "leave"
    DEAL = "deal"
    HISTORY = "history"
    LEDGER = "ledgerof"
    BREAK = "break"
    DOWNLOAD = "download"
    ASK_DELETE = "askdelete"
    DELETE = "delete"
    IMPORT = "import"
    RESET = "reset"
    CANCEL = "cancel"
    REBET = "rebet"
    ASK_BET = "askbet"
    BET_WITH = "betwith"
    ASK_PRIVATE_BET = "askpbet"
    PRIVATE_BET_WITH = "pbetwith"
    SHARE_HAND = "share"
    SET_PRIVATE = "private"
    NEW_TABLE = "newtable"
    PRACTISE = "practise"
    DRILL_COUNT = "count"
    NEXT_SET = "nextset"
    TOPICS = "topics"
    TOPIC = "topic"
    CHART = "chart"
    CHART_TEXT = "charttext"
    DRILL_WEAK_SPOTS = "weakspots"
    DRILL_MISTAKES = "drillthese"
    DRILL_DEVIATIONS = "deviations"
    INDICES = "indices"
    REVIEW = "review"
    REVIEW_PAGE = "mistake"
    SET_TIPS = "tips"
    SET_CARDS = "cards"
    LANGUAGES = "languages"
    SET_LANGUAGE = "language"
    TOP = "season"
    CHAMPIONS = "champions"
    PUZZLE = "puzzle"
    PUZZLE_MOVE = "pmove"
    SHARE_PUZZLE = "pshare"
    ENTER = "enter"
    WITHDRAW = "withdraw"
    PLAY_HEATS = "heats"
    HEAT_BET = "hbet"
    ASK_HEAT_BET = "askhbet"
    HEAT_BET_WITH = "hbetwith"
    FINAL_BET = "fbet"
    ASK_FINAL_BET = "askfbet"
    FINAL_BET_WITH = "fbetwith"
    CHALLENGE = "challenge"
    ACCEPT = "accept"
    CANCEL_CHALLENGE = "nochallenge"
    DUEL_MOVE = "duelmove"
    REMATCH = "rematch"
    NEXT_STAGE = "nextstage"
    ASK_CALL_OFF = "askcalloff"
    CALL_OFF = "calloff"
    STOP_POSTS = "noposts"
    CLEAR_ROLE = "norole"
    CLEAR_ZONE = "nozone"
    STOP_SERIES = "noseries"
    RESUME_SERIES = "series"
    IMPORT_FIELDS = "importfields"
    RESET_MEMBER = "resetone"
    ASK_UNDO = "askundo"
    UNDO = "undo"
    BARS = "bars"
    WINNERS = "winners"
    PAY_PRIZE = "prize"


class Style(IntEnum):
    """Numbered as Discord numbers them."""

    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


class Tone(Enum):
    PLAIN = 0x5865F2
    GOOD = 0x2DA160
    GOLD = 0xF5C518
    BAD = 0xD83C3E
    EVEN = 0x99A1AD
    NOTICE = 0xE0A526


class Button(NamedTuple):
    label: str
    id: str
    style: Style = Style.GREY
    live: bool = True


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    chosen: bool = False


class Menu(NamedTuple):
    """A list to pick from. What is picked comes back through the router, like a press."""

    id: str
    placeholder: str
    options: Sequence[Option]
    most: int = 1


class MemberMenu(NamedTuple):
    """Discord's own list of the server's members."""

    id: str
    placeholder: str
    picked: Sequence[int]
    most: int


class File(NamedTuple):
    name: str
    data: bytes
    embedded: bool = False
    """Whether a picture goes inside the box of text, where it is drawn smaller."""
    alt_text: str | None = None
    """What a screen reader says for a picture."""


Rows: TypeAlias = Sequence[Sequence[Button]]


class Screen(NamedTuple):
    text: str
    rows: Rows = ()
    tone: Tone = Tone.PLAIN
    footer: str | None = None
    """Small print. It is Markdown like the text, so what a user typed goes through `words.literal`."""
    file: File | None = None
    pings: tuple[int, ...] = ()
    """Users to call, if this is sent as a new public message. An edit calls nobody."""
    menu: Menu | MemberMenu | None = None
    """It goes above the buttons."""

    @property
    def small_print(self) -> str:
        """The footer, marked as small."""
        return "\n".join(f"-# {line}" for line in (self.footer or "").splitlines() if line)


class Field(NamedTuple):
    name: str
    label: str
    max_length: int
    required: bool = True
    placeholder: str | None = None
    description: str | None = None


class Form(NamedTuple):
    title: str
    id: str
    fields: Sequence[Field]


def button_id(action: Action, *arguments: int | str) -> str:
    return ":".join((ID_VERSION, action, *map(str, arguments)))


def emoji_as_names(text: str) -> str:
    """Discord draws a server's own emoji only in a message's body, so elsewhere its name stands for it."""
    return _CUSTOM_EMOJI.sub(r"\1", text) if "<" in text else text


def dotted(*parts: str | None) -> str:
    """The parts that are there, on one line."""
    return " · ".join(filter(None, parts))


def lines(*parts: str | None) -> str:
    """The parts that are there, one under another. An empty string is a blank line."""
    return "\n".join([part for part in parts if part is not None])


def page_buttons(lang: Language, page: Page[Any], action: Action, *arguments: int | str) -> Rows:
    """All that they need is in their ids, so they outlast a restart."""
    back = Button(lang.say("Previous"), button_id(action, *arguments, page.number - 1))
    on = Button(lang.say("Next"), button_id(action, *arguments, page.number + 1))
    return [row] if (row := [back] * (page.number > 0) + [on] * page.more) else []
