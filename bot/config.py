"""The host's settings: from the environment, then `.env`, then `config.toml`, then the defaults."""

import difflib
import io
import os
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, assert_never
from urllib.parse import quote

from dotenv.parser import parse_stream

from bot.casino.transaction import House
from bot.engine.chips import CHIP
from bot.engine.presets import PRESETS, expand_preset
from bot.engine.rules import RULES
from bot.model.languages import LANGUAGES
from bot.model.refusals import BadSymbol, LimitsCross, NewcomersCannotBet
from bot.model.request import DAY
from bot.model.settings import SETTINGS, Amount, Count, Input, Settings
from bot.model.symbols import read_symbol

ENV_FILE = Path(".env")
TOKEN_VARIABLE = "DISCORD_TOKEN"
_PREFIX = "BLACKJACK_"
_LARGEST_FILE = 2**20
_LONGEST_ADDRESS = 512


class BadSettings(Exception):
    """Its text names the setting and the cure, and never holds the token."""


@dataclass(frozen=True)
class Config:
    discord_token: str = field(default="", repr=False)
    database: Path = Path("data/blackjack.db")
    idle_seconds: float = 120
    actions_per_minute: int = 300
    backup_hours: int = 24
    backups_kept: int = 7
    backup_folder: Path | None = None
    privacy_url: str = ""
    defaults: Settings = field(default_factory=Settings)
    """For servers whose moderators have set nothing else."""
    warning: str = field(default="", compare=False)
    """About settings that are valid, but may not do what the host meant."""

    def house(self) -> House:
        return House(self.defaults, self.idle_seconds, privacy_url=self.privacy_url)


def _number(least: int, most: int, scale: int = 1) -> Callable[[str], int]:
    def read(text: str) -> int:
        found = re.fullmatch(r"\d{1,16}|\d{1,3}([,_]\d{3}){1,4}", text, re.ASCII)
        if not found or not least <= (number := int(re.sub("[,_]", "", text))) <= most:
            raise ValueError(f"a whole number from {least:,} to {most:,}")
        return number * scale

    return read


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,5}(\.\d{1,2})?", text, re.ASCII) or not 0 < float(text) <= DAY:
        raise ValueError(f"a number of seconds above 0, up to {DAY}")
    return float(text)


def _choice(*choices: object) -> Callable[[str], object]:
    def read(text: str) -> object:
        for choice in choices:
            if str(choice) == text.lower():
                return choice
        raise ValueError(f"one of {', '.join(map(str, choices))}")

    return read


def _switch(text: str) -> bool:
    if text.lower() not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError("true or false")
    return text.lower() in ("true", "yes", "on", "1")


def _symbol(text: str) -> str:
    try:
        return text and read_symbol(text)
    except BadSymbol as bad:
        raise ValueError(f"one emoji, or up to {bad.longest} letters and currency signs") from None


def _language(text: str) -> str:
    codes = {code.lower(): code for code in ("", *LANGUAGES)}
    if text.lower() not in codes:
        raise ValueError(f"empty, or one of {', '.join(LANGUAGES)}")
    return codes[text.lower()]


def _path(text: str) -> Path:
    expanded = os.path.expanduser(os.path.expandvars(text))  # noqa: PTH111 - Path's raises on an unknown user
    if not text or not text.isprintable() or "${" in expanded:
        raise ValueError("a path")
    return Path(expanded)


def _address(text: str) -> str:
    """Escaped, so that nothing in it can end a Markdown link."""
    address = quote(text, safe=":/?#@!$&+,;=%", errors="replace")
    is_link = re.fullmatch(r"https?://[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?", text, re.ASCII)
    if text and not (is_link and len(address) <= _LONGEST_ADDRESS):
        raise ValueError(f"a web address that starts with https://, of up to {_LONGEST_ADDRESS} characters")
    return address


def read_token(text: str) -> str:
    token = text.strip().strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[\w.\-]*", token, re.ASCII):
        raise ValueError("the token alone, as copied from the Bot page of the Developer Portal")
    return token


def _reader(takes: Amount | Count | Input) -> Callable[[str], Any] | None:
    match takes:
        case Amount(least, most):
            return _number(least, most, CHIP)
        case Count(least, most):
            return _number(least, most)
        case Input.SWITCH:
            return _switch
        case Input.SYMBOL:
            return _symbol
        case Input.LANGUAGE:
            return _language
        case Input.ROLE | Input.CHANNEL:
            return None  # it belongs to one server, so the host gives it no default
        case _:
            assert_never(takes)


READERS: dict[str, Callable[[str], Any]] = {
    "discord_token": read_token,
    "database": _path,
    "idle_seconds": _seconds,
    "actions_per_minute": _number(0, 1_000_000),
    "backup_hours": _number(0, 8760),
    "backups_kept": _number(1, 1000),
    "backup_folder": _path,
    "privacy_url": _address,
    **{name: reader for name, takes in SETTINGS.items() if (reader := _reader(takes))},
    "preset": _choice(*PRESETS),
    **{rule.name: _switch if rule.type is bool else _choice(*rule.choices) for rule in RULES},
}
_VARIABLES = {TOKEN_VARIABLE if key == "discord_token" else _PREFIX + key.upper(): key for key in READERS}
_FILE_VARIABLE, _ENV_FILE_VARIABLE = f"{_PREFIX}CONFIG", f"{_PREFIX}ENV_FILE"


def env_file_of(environment: Mapping[str, str]) -> Path:
    return Path(environment.get(_ENV_FILE_VARIABLE) or ENV_FILE)


def keys_in(env_file: Path) -> list[str]:
    """The settings to which a `.env` gives a value."""
    return [key for key, _ in _from_variables(_dotenv(env_file), str(env_file))]


def load(environment: Mapping[str, str]) -> Config:
    env_file = env_file_of(environment)
    dotenv = _dotenv(env_file)
    named = environment.get(_FILE_VARIABLE) or dotenv.get(_FILE_VARIABLE)
    if named and not environment.get(_FILE_VARIABLE):
        _require_named_file(Path(named), env_file)
    values: dict[str, Any] = {}
    preset = None
    for source in (
        dict(_from_toml(Path(named or "config.toml"), required=bool(named))),
        dict(_from_variables(dotenv, str(env_file))),
        dict(_from_variables(environment, "the environment")),
    ):
        values |= expand_preset(source)
        preset = source.get("preset", preset)
    own = {each.name: values.pop(each.name) for each in fields(Config) if each.name in values}
    defaults = Settings().changed(values)
    try:
        defaults.check()
    except LimitsCross:
        raise BadSettings("min_bet is above max_bet.") from None
    except NewcomersCannotBet:
        raise BadSettings("min_bet is above starting_chips plus daily_chips, so nobody could play.") from None
    return Config(**own, defaults=defaults, warning=_overruled(preset, values) if preset else "")


def _overruled(preset: str, values: Mapping[str, Any]) -> str:
    """An older config.example.toml set five rules by name, so a host may not know that theirs does."""
    game = PRESETS[preset]
    names = [rule.name for rule in RULES if replace(game, **{rule.name: values[rule.name]}) != game]
    if not names:
        return ""
    return f"the preset {preset} is overruled by {', '.join(names)}. For the preset as it is, delete those."


def _require_named_file(path: Path, env_file: Path) -> None:
    """The service's installer writes this line, so the host may not know that it is there."""
    try:
        path.stat()
    except FileNotFoundError:
        raise BadSettings(
            f"{_FILE_VARIABLE} in {env_file.absolute()} names {path}, and there is no such file."
            " Correct that line, or delete it if the service was removed."
        ) from None
    except (OSError, ValueError):  # reading the file reports these
        pass


def read_text(path: Path) -> str:
    """A settings file's text, however Windows saved it."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise BadSettings(f"{path.absolute()} cannot be read: {error.strerror}.") from error
    if len(data) > _LARGEST_FILE:
        raise BadSettings(f"{path} is over 1 MB, so it is no settings file.")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return re.sub(r"\r\n?", "\n", text)


def _dotenv(path: Path) -> dict[str, str]:
    values = {}
    for binding in parse_stream(io.StringIO(read_text(path) if path.exists() else "")):
        if binding.error or (binding.key and binding.value is None):
            raise BadSettings(f"{path}, line {binding.original.line}: expected NAME=value.")
        if name := (binding.key or "").upper():
            values[name] = binding.value or ""
            # Other programs may share this file, so only a near miss is taken for a mistake.
            near = name.lower() in READERS or difflib.get_close_matches(name, _VARIABLES, cutoff=0.87)
            if near and name not in (*_VARIABLES, _FILE_VARIABLE):
                raise _unknown(name, _VARIABLES, str(path))
    return values


def _from_variables(variables: Mapping[str, str], source: str) -> Iterator[tuple[str, Any]]:
    for name, text in variables.items():
        if name in _VARIABLES:
            if text.strip():  # an empty variable counts as not set
                yield _VARIABLES[name], _read(_VARIABLES[name], name, text, source)
        elif name.startswith(_PREFIX) and name not in (_FILE_VARIABLE, _ENV_FILE_VARIABLE):
            raise _unknown(name, _VARIABLES, source)


def _from_toml(path: Path, *, required: bool) -> Iterator[tuple[str, Any]]:
    try:
        table = tomllib.loads(read_text(path) if required or path.exists() else "")
    except (ValueError, RecursionError) as error:
        raise BadSettings(f"{path} is not valid TOML: {error}. Text goes in straight quotes.") from None
    for key, value in table.items():
        if key not in READERS:
            raise _unknown(key, READERS, str(path))
        yield key, _read(key, key, "\0" if isinstance(value, list | dict) else str(value), str(path))


def _read(key: str, name: str, text: str, source: str) -> Any:
    try:
        return READERS[key](text.strip())
    except ValueError as expected:
        # The value is not quoted: it could be a token on the wrong line.
        raise BadSettings(f"{name} in {source} must be {expected}.") from None


def _unknown(name: str, known: Mapping[str, object], source: str) -> BadSettings:
    likely = difflib.get_close_matches(name.lower(), [each.lower() for each in known], n=1, cutoff=0.5)
    cure = "config.example.toml lists them all."
    if likely:
        cure = f"Did you mean {next(each for each in known if each.lower() == likely[0])}?"
    return BadSettings(f"{name[:40]!r} in {source} is not a setting. {cure}")
