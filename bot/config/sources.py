"""The places where a host writes settings, as sources for pydantic-settings.

Its own sources for files take only one encoding, pass over a misspelt name, and turn an unset ${VARIABLE}
into nothing.
"""

import difflib
import io
import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from dotenv import dotenv_values
from pydantic_settings import BaseSettings, InitSettingsSource

from bot.engine.presets import PRESETS, expand_preset
from bot.files.decoding import decode

PREFIX = "BLACKJACK_"
TOKEN_VARIABLE = "DISCORD_TOKEN"
FILE_VARIABLE, ENV_FILE_VARIABLE = f"{PREFIX}CONFIG", f"{PREFIX}ENV_FILE"
SHARED = "aws_"
"""Settings that start so have the names that every S3 client gives them."""
_SHARED_VARIABLES = {
    "aws_access_key_id": ["AWS_ACCESS_KEY_ID"],
    "aws_secret_access_key": ["AWS_SECRET_ACCESS_KEY"],
    "aws_session_token": ["AWS_SESSION_TOKEN"],
    "aws_region": ["AWS_REGION", "AWS_DEFAULT_REGION"],
    "aws_endpoint_url": ["AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT"],
}
_SHARED_NAMES = {name for names in _SHARED_VARIABLES.values() for name in names}
_LARGEST_FILE = 2**20


class BadSettings(Exception):
    """Its text names the setting and the cure. It quotes no value, which could be a misplaced token."""


def variable_for(key: str) -> str:
    return key.upper() if key.startswith(("discord_token", SHARED)) else PREFIX + key.upper()


class Source(InitSettingsSource):
    """What one place says, as text. A preset stands for its rules, so it replaces those of a weaker place."""

    def __init__(self, model: type[BaseSettings], place: str, values: Mapping[str, Any]) -> None:
        self.place, self.keys = place, list(values)
        preset = str(values.get("preset")).strip().lower()
        expanded = expand_preset({**values, "preset": preset}) if preset in PRESETS else values
        super().__init__(model, {key: str(value).strip() for key, value in expanded.items()})

    def spelling(self, key: str) -> str:
        return key


class TomlFile(Source):
    def __init__(self, model: type[BaseSettings], path: Path, *, required: bool) -> None:
        try:
            table = tomllib.loads(read_text(path) if required or path.exists() else "")
        except (ValueError, RecursionError) as error:
            raise BadSettings(f"{path} is not valid TOML: {error}. Text goes in straight quotes.") from None
        # A provider's instructions give these in capitals.
        shared = {key.upper(): str(table.pop(key)) for key in list(table) if key.upper() in _SHARED_NAMES}
        table |= _given(model, shared)
        for key, value in table.items():
            if key not in model.model_fields:
                raise _unknown(key, model.model_fields, str(path))
            if isinstance(value, list | dict):
                raise BadSettings(f"{key} in {path} must be {model.model_fields[key].description}.")
        super().__init__(model, str(path), table)


class Variables(Source):
    """The environment. An empty variable counts as not set."""

    def __init__(self, model: type[BaseSettings], place: str, variables: Mapping[str, str]) -> None:
        known = {variable_for(key): key for key in model.model_fields}
        for name in variables:
            if name.startswith(PREFIX) and name not in (*known, FILE_VARIABLE, ENV_FILE_VARIABLE):
                raise _unknown(name, known, place)
        super().__init__(model, place, _given(model, variables))

    def spelling(self, key: str) -> str:
        return variable_for(key)


class EnvFile(Variables):
    """Other programs may share it, so only a slip in one of our names is taken for a mistake."""

    def __init__(self, model: type[BaseSettings], path: Path) -> None:
        self.variables = _read_env_file(path)
        known = [variable_for(key) for key in model.model_fields if not key.startswith(SHARED)]
        absent = [name for name in known if name not in self.variables]
        for name in self.variables:
            if name not in (*known, FILE_VARIABLE) and difflib.get_close_matches(name, absent, cutoff=0.87):
                raise _unknown(name, known, str(path))
        super().__init__(model, str(path), self.variables)
        self.unprefixed = [name for name in self.variables if PREFIX + name in absent]


def _given(model: type[BaseSettings], variables: Mapping[str, str]) -> dict[str, str]:
    given = {}
    for key in model.model_fields:
        texts = (variables.get(name, "").strip() for name in _SHARED_VARIABLES.get(key, [variable_for(key)]))
        if text := next(filter(None, texts), None):
            given[key] = text
    return given


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise BadSettings(f"{path.absolute()} cannot be read: {error.strerror}.") from error
    if len(data) > _LARGEST_FILE:
        raise BadSettings(f"{path} is over 1 MB, so it is no settings file.")
    if (text := decode(data)) is None:
        raise BadSettings(f"{path} is not text. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", text)


def _read_env_file(path: Path) -> dict[str, str]:
    text = read_text(path) if path.exists() else ""
    found = dotenv_values(stream=io.StringIO(text), interpolate=False)
    # python-dotenv skips a line that it cannot read, and the setting would then keep its default.
    for number, line in enumerate(text.split("\n"), start=1):
        if first := re.match(r"\s*(?:export\s+)?([^\s=#]+)", line):
            ours = first[1].upper().startswith((PREFIX, TOKEN_VARIABLE))
            if found.get(first[1]) is None and (ours or first[1] in found):
                raise BadSettings(f"{path}, line {number}: expected NAME=value.")
    return {name.upper(): value or "" for name, value in found.items()}


def _unknown(name: str, known: Collection[str], place: str) -> BadSettings:
    by_lower = {each.lower(): each for each in known}
    likely = difflib.get_close_matches(name.lower(), by_lower, n=1, cutoff=0.5)
    cure = f"Did you mean {by_lower[likely[0]]}?" if likely else "config.example.toml lists them all."
    return BadSettings(f"{name[:40]!r} in {place} is not a setting. {cure}")
