"""A server's settings: the host's defaults, with what its moderators have changed."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from typing import Annotated, Any, NamedTuple, TypeAlias, get_args, get_origin

from bot.engine.chips import CHIP, MAX_BALANCE, MAX_BET, Chips
from bot.engine.rules import RULES, Rules
from bot.model.amounts import is_multiplier
from bot.model.languages import LANGUAGES
from bot.model.refusals import LimitsCross, NewcomersCannotBet
from bot.model.zones import Zone

_RULE_NAMES = frozenset(rule.name for rule in RULES)

Places: TypeAlias = tuple[int | None, ...]
"""A channel or a thread, and then what holds it: a thread's channel, and the category."""


class Amount(NamedTuple):
    """A setting that is given in whole chips and kept in hundredths."""

    least: int
    most: int


class Count(NamedTuple):
    least: int
    most: int


class ChannelLimits(NamedTuple):
    """A listed channel's own bet limits. One that is None follows the server's."""

    channel: int
    min_bet: Chips | None
    max_bet: Chips | None


class Input(Enum):
    SWITCH = auto()
    ROLE = auto()
    CHANNEL = auto()
    SYMBOL = auto()
    LANGUAGE = auto()


class CardStyle(Enum):
    SYMBOLS = auto()
    LETTERS = auto()
    WORDS = auto()


_BET, _SUM = Amount(1, MAX_BET // CHIP), Amount(0, MAX_BALANCE // CHIP)


@dataclass(frozen=True, slots=True)
class Settings:
    """Each setting is declared here alone. One that says what it takes is listed in `SETTINGS`."""

    rules: Rules = field(default_factory=Rules)
    min_bet: Annotated[Chips, _BET] = CHIP
    max_bet: Annotated[Chips, _BET] = MAX_BET
    starting_chips: Annotated[Chips, _SUM] = 1000 * CHIP
    daily_chips: Annotated[Chips, _SUM] = 500 * CHIP
    gifts: Annotated[bool, Input.SWITCH] = True
    suit_letters: Annotated[bool, Input.SWITCH] = False
    hints: Annotated[bool, Input.SWITCH] = True
    moderator_role: Annotated[int, Input.ROLE] = 0
    """0 for none."""
    newcomer_days: Annotated[int, Count(0, 365)] = 0
    """Until they have been a member this long, a person cannot give chips or enter a tournament."""
    log_channel: Annotated[int, Input.CHANNEL] = 0
    """0 for none."""
    symbol: Annotated[str, Input.SYMBOL] = ""
    """Shown with amounts in place of the word "chips". Empty for the word."""
    language: Annotated[str, Input.LANGUAGE] = ""
    """Of public messages: a key of `LANGUAGES`, or empty for the language of whoever opened each."""
    private_hands: Annotated[bool, Input.SWITCH] = False
    """Whether every solo hand is private, whatever its player has chosen."""
    channels: tuple[int, ...] = ()
    """Where rounds may start. Empty means everywhere, unless `channels_deleted`."""
    channels_deleted: bool = False
    """Whether the list is empty because its last channel was deleted. Rounds then start nowhere."""
    channel_limits: tuple[ChannelLimits, ...] = ()
    zone: Zone = field(default_factory=Zone)

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """These settings with some changed. A rule is named like any other setting."""
        rules = {name: value for name, value in changes.items() if name in _RULE_NAMES}
        rest = {name: value for name, value in changes.items() if name not in _RULE_NAMES}
        rest["channels"] = tuple(rest.get("channels", self.channels))
        rest["channel_limits"] = tuple(
            map(ChannelLimits._make, rest.get("channel_limits", self.channel_limits))
        )
        zone_name, odd_days = rest.get("zone", self.zone)
        rest["zone"] = Zone(zone_name, tuple(odd_days))
        return replace(self, rules=replace(self.rules, **rules), **rest)

    def allow_rounds(self, places: Places) -> bool:
        return any(place in self.channels for place in places) if self.channels else not self.channels_deleted

    def at(self, places: Places) -> "Settings":
        """With the bet limits of the nearest place that has its own. They win over the server's."""
        own = next((each for place in places for each in self.channel_limits if each.channel == place), None)
        if own is None:
            return self
        most = own.max_bet or max(self.max_bet, own.min_bet or 0)
        return replace(self, min_bet=own.min_bet or min(self.min_bet, most), max_bet=most)

    def card_style(self, in_words: bool) -> CardStyle:
        """`in_words` is the reader's own choice."""
        return CardStyle.WORDS if in_words else CardStyle.LETTERS if self.suit_letters else CardStyle.SYMBOLS

    def check(self) -> None:
        if self.min_bet > self.max_bet:
            raise LimitsCross(self.min_bet, self.max_bet)
        if self.min_bet > (first_day := self.starting_chips + self.daily_chips):
            raise NewcomersCannotBet(self.min_bet, first_day)


SETTINGS: dict[str, Amount | Count | Input] = {
    each.name: get_args(each.type)[1] for each in fields(Settings) if get_origin(each.type) is Annotated
}
"""What each setting takes. The host's config and `/casino settings` are both built from this."""


def in_force(defaults: Settings, changes_json: str) -> Settings:
    stored = json.loads(changes_json)
    settings = defaults.changed({name: value for name, value in stored.items() if _known(name, value)})
    # The host may since have moved a default past a limit that moderators set.
    return replace(settings, min_bet=min(settings.min_bet, settings.max_bet))


def _known(name: str, value: object) -> bool:
    """What another release has stored stays in the database, and has no effect on this one."""
    if name in _RULE_NAMES:
        return any(rule.name == name and value in rule.choices for rule in RULES)
    if name == "symbol":
        return not is_multiplier(str(value))
    if name == "language":
        return value in ("", *LANGUAGES)
    return name in SETTINGS or name in ("channels", "channels_deleted", "channel_limits", "zone")
