"""Discord's locales: the language in which a person is answered, and the commands' translations."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.model.amounts import Writer
from bot.model.languages import LOCALES, players_language
from bot.runtime.runner import Runner
from bot.screens.language import Language, language, read_catalogue
from bot.store.connection import StorageError

_NAMES = (Location.group_name, Location.command_name, Location.parameter_name)


class Languages(NamedTuple):
    own: Language
    """Of what only this person sees."""
    shared: Language
    """Of what they open for the channel."""


def languages_of(runner: Runner, interaction: discord.Interaction) -> Languages:
    chosen, settings, locale = None, runner.house.defaults, interaction.locale.value
    if interaction.guild_id:
        with suppress(StorageError):  # the use case will meet the same fault, and they must be told of it
            chosen, settings = runner.language_settings(interaction.guild_id, interaction.user.id)
    own = language(players_language(chosen, locale, settings.language), settings.symbol)
    return Languages(own, language(settings.language, settings.symbol) if settings.language else own)


def writer_of(interaction: discord.Interaction, own: Language) -> Writer:
    return Writer(own.code, interaction.locale.value, own.symbol)


def worded(english: str, words: Callable[[Language], str]) -> app_commands.locale_str:
    """A label whose translation is not the catalogue's entry for its English."""
    return app_commands.locale_str(english, words=words)


class CommandTranslator(app_commands.Translator):
    """It reads catalogues of its own, which go with it, so that registering leaves none in memory."""

    def __init__(self) -> None:
        self._languages = {code: Language(code, read_catalogue(code)) for code in LOCALES}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        # Discord itself gives es-419 the words of es-ES.
        if context.location in _NAMES or (lang := self._languages.get(locale.value)) is None:
            return None
        words = string.extras.get("words")
        return words(lang) if words else lang.say(string.message)
