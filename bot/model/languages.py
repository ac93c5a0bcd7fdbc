"""The languages that the bot speaks, and how their readers write numbers."""

from collections.abc import Mapping
from typing import NamedTuple

SOURCE_LANGUAGE = "en"
_SPACE = "\u00a0"


class Locale(NamedTuple):
    """The signs are those of the Unicode CLDR, which a test holds them to."""

    name: str
    """Its own name for itself."""
    thousands: str
    decimal: str
    percent: str
    words: Mapping[str, str]
    """What its players type for `all`, `half` and `max`."""
    units: Mapping[str, int]
    """What they type after a number to multiply it."""
    in_font: bool = True
    """Whether the font that comes with matplotlib has its script."""


def _words(everything: str, half: str, most: str) -> dict[str, str]:
    typed = {"all": everything, "half": half, "max": most}
    return {word: meaning for meaning, words in typed.items() for word in words.split(", ")}


LOCALES = {
    "en": Locale("English", ",", ".", "{}%", {}, {}),
    "de": Locale("Deutsch", ".", ",", f"{{}}{_SPACE}%", _words("alles, alle", "hälfte, halb", "maximum"), {}),
    "es-ES": Locale(
        "Español",
        ".",
        ",",
        f"{{}}{_SPACE}%",
        _words("todo, todas", "mitad, la mitad", "máximo"),
        {"mil": 1000},
    ),
    "fr": Locale(
        "Français", "\u202f", ",", f"{{}}{_SPACE}%", _words("tout, tapis", "moitié, la moitié", "maximum"), {}
    ),
    "pt-BR": Locale(
        "Português do Brasil", ".", ",", "{}%", _words("tudo, todas", "metade", "máximo"), {"mil": 1000}
    ),
    "tr": Locale("Türkçe", ".", ",", "%{}", _words("hepsi, tümü", "yarısı, yarım", "maks"), {"bin": 1000}),
    "ru": Locale(
        "Русский",
        _SPACE,
        ",",
        f"{{}}{_SPACE}%",
        _words("всё, ва-банк", "половина, половину", "макс, максимум"),
        {"к": 1000, "тыс": 1000, "млн": 10**6},
    ),
    "ja": Locale(
        "日本語",
        ",",
        ".",
        "{}%",
        _words("全部, 全額, オールイン", "半分, 半額", "最大"),
        {"千": 1000, "万": 10_000},
        in_font=False,
    ),
}
"""By the code that is stored."""
LANGUAGES = {code: locale.name for code, locale in LOCALES.items()}

_BY_LANGUAGE = {code.partition("-")[0]: code for code in LOCALES}


def spoken(discord_locale: str) -> str | None:
    """Our language for one of Discord's: `es-ES` for `es-419`, `en` for `en-GB`, None for `nl`."""
    return _BY_LANGUAGE.get(discord_locale.partition("-")[0])


def players_language(chosen: str | None, discord_locale: str, servers: str) -> str:
    return chosen if chosen in LOCALES else spoken(discord_locale) or servers or SOURCE_LANGUAGE
