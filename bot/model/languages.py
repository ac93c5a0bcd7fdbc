"""The languages that the bot speaks, and how their readers write numbers."""

from collections.abc import Mapping
from typing import NamedTuple

SOURCE_LANGUAGE = "en"
_SPACE = "\u00a0"
_SPACED_PERCENT = "{}\u00a0%"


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
    """What they type after a number: a multiplier, or their word for chips."""
    singular_below_two: bool = False
    """Whether 1.5 takes the singular."""
    in_font: bool = True
    """Whether the font that comes with matplotlib has its script."""


def _words(everything: str, half: str, most: str) -> dict[str, str]:
    typed = {"all": f"{everything}, all-in", "half": half, "max": most}
    return {word: meaning for meaning, words in typed.items() for word in words.split(", ")}


def _units(chips: str, thousand: str, million: str) -> dict[str, int]:
    typed = {1: chips, 1000: thousand, 10**6: million}
    return {word: size for size, words in typed.items() for word in words.split()}


LOCALES = {
    "en": Locale("English", ",", ".", "{}%", {}, {}),
    "de": Locale(
        "Deutsch", ".", ",", _SPACED_PERCENT,
        _words("alles, alle", "hälfte, die hälfte, halb", "maximum"),
        _units("chip chips", "tsd tsd. tausend", "mio mio. million millionen"),
    ),
    "es-ES": Locale(
        "Español", ".", ",", _SPACED_PERCENT,
        _words("todo, todas", "mitad, la mitad", "máximo"),
        _units("ficha fichas", "mil", "millón millones"),
    ),
    "fr": Locale(
        "Français", "\u202f", ",", _SPACED_PERCENT,
        _words("tout, tapis", "moitié, la moitié", "maximum"),
        _units("jeton jetons", "mille", "million millions"),
        singular_below_two=True,
    ),
    "pt-BR": Locale(
        "Português do Brasil", ".", ",", "{}%",
        _words("tudo, todas", "metade", "máximo"),
        _units("ficha fichas", "mil", "mi milhão milhões"),
        singular_below_two=True,
    ),
    "tr": Locale(
        "Türkçe", ".", ",", "%{}",
        _words("hepsi, tümü, rest", "yarısı, yarım", "maks"),
        _units("çip fiş", "bin", "milyon"),
    ),
    "ru": Locale(
        "Русский", _SPACE, ",", _SPACED_PERCENT,
        _words("всё, ва-банк, олл-ин", "половина, половину, пол", "макс, максимум"),
        _units(
            "фишка фишки фишек", "к тыс тыс. тысяча тысячи тысяч", "кк млн млн. миллион миллиона миллионов"
        ),
    ),
    "ja": Locale(
        "日本語", ",", ".", "{}%",
        _words("全部, ぜんぶ, 全額, オールイン", "半分, はんぶん, 半額", "最大, マックス"),
        _units("チップ 枚", "千", "百万") | {"万": 10**4, "億": 10**8},
        in_font=False,
    ),
}  # fmt: skip
"""By the code that is stored."""
LANGUAGES = {code: locale.name for code, locale in LOCALES.items()}

_BY_LANGUAGE = {code.partition("-")[0]: code for code in LOCALES}


def spoken(discord_locale: str) -> str | None:
    """Our language for one of Discord's: `es-ES` for `es-419`, `en` for `en-GB`, None for `nl`."""
    return _BY_LANGUAGE.get(discord_locale.partition("-")[0])


def players_language(chosen: str | None, discord_locale: str, servers: str) -> str:
    return chosen if chosen in LOCALES else spoken(discord_locale) or servers or SOURCE_LANGUAGE
