"""The languages that the bot speaks, and the words that their players type as amounts."""

from collections.abc import Mapping
from typing import NamedTuple

SOURCE_LANGUAGE = "en"


class Locale(NamedTuple):
    name: str
    """Its own name for itself."""
    words: Mapping[str, str]
    """What its players type for `all`, `half` and `max`."""
    chips: str
    """What they call chips after a number, with commas between."""
    multipliers: Mapping[str, int] = {}
    """Those that the CLDR lacks, and those that are too short to be safe as a server's symbol."""
    singular_below_two: bool = False
    """Whether 1.5 takes the singular."""
    in_font: bool = True
    """Whether the font that comes with matplotlib has its script."""


def _words(everything: str, half: str, most: str) -> dict[str, str]:
    typed = {"all": everything, "half": half, "max": most}
    return {word: meaning for meaning, words in typed.items() for word in words.split(", ")}


LOCALES = {
    "en": Locale("English", _words("all, all in, all-in, allin", "half", "max"), "chip, chips"),
    "de": Locale(
        "Deutsch",
        _words("alles, alle", "hälfte, die hälfte, halb", "maximum"),
        "chip, chips",
        {"t": 1000, "tsd": 1000},
    ),
    "es-ES": Locale(
        "Español", _words("todo, todas", "mitad, la mitad", "máximo"), "ficha, fichas, de fichas"
    ),
    "fr": Locale(
        "Français",
        _words("tout, tapis", "moitié, la moitié", "maximum"),
        "jeton, jetons, de jetons",
        singular_below_two=True,
    ),
    "pt-BR": Locale(
        "Português do Brasil",
        _words("tudo, todas", "metade", "máximo"),
        "ficha, fichas, de fichas",
        singular_below_two=True,
    ),
    "tr": Locale("Türkçe", _words("hepsi, tümü, rest", "yarısı, yarım", "maks"), "çip, fiş"),
    "ru": Locale(
        "Русский",
        _words("всё, ва-банк, олл-ин", "половина, половину, пол", "макс, максимум"),
        "фишка, фишки, фишек",
        {"к": 10**3, "кк": 10**6},
    ),
    "ja": Locale(
        "日本語",
        _words("全部, ぜんぶ, 全額, オールイン", "半分, はんぶん, 半額", "最大, マックス"),
        "チップ, 枚",
        {"千": 10**3, "万": 10**4, "百万": 10**6, "千万": 10**7, "億": 10**8},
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
    """A key of `LOCALES`, or `es-419`, which has the words of `es-ES` and numbers of its own."""
    code = chosen if chosen in LOCALES else spoken(discord_locale) or servers or SOURCE_LANGUAGE
    return discord_locale if code == spoken(discord_locale) != SOURCE_LANGUAGE else code
