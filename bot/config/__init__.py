"""The host's settings: from the environment, then `.env`, then `config.toml`, then the defaults."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from pydantic import ValidationError, create_model
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.casino.transaction import House
from bot.config import kinds
from bot.config.sources import (
    ENV_FILE_VARIABLE,
    FILE_VARIABLE,
    PREFIX,
    SHARED,
    BadSettings,
    EnvFile,
    Source,
    TomlFile,
    Variables,
)
from bot.engine.presets import PRESETS
from bot.engine.rules import RULES
from bot.model.bucket import SCHEME, Bucket
from bot.model.refusals import LimitsCross, NewcomersCannotBet
from bot.model.settings import SETTINGS, Settings

ENV_FILE = Path(".env")


@dataclass(frozen=True)
class Config:
    discord_token: str = field(default="", repr=False)
    database: Path = Path("data/blackjack.db")
    idle_seconds: float = 120
    actions_per_minute: int = 300
    backup_hours: int = 24
    backups_kept: int = 7
    backup_folder: Path | None = None
    backup_url: str = ""
    aws_access_key_id: str = field(default="", repr=False)
    aws_secret_access_key: str = field(default="", repr=False)
    aws_session_token: str = field(default="", repr=False)
    aws_region: str = ""
    aws_endpoint_url: str = ""
    start_afresh: bool = False
    disk_lasts: bool = False
    privacy_url: str = ""
    defaults: Settings = field(default_factory=Settings)
    """For servers whose moderators have set nothing else."""
    warning: str = field(default="", compare=False)
    """About settings that are valid, but may not do what the host meant."""

    def house(self) -> House:
        return House(self.defaults, self.idle_seconds, privacy_url=self.privacy_url)

    def bucket(self, url: str) -> Bucket:
        """The AWS_ settings are checked only here, as with no bucket they may be another program's."""
        keys = (self.aws_access_key_id, self.aws_secret_access_key, self.aws_session_token)
        if not all(keys[:2]) or not re.fullmatch(r"[!-~]+", "".join(keys)):
            raise BadSettings(
                "A bucket needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, each as your provider gave it."
                " Put them with your other settings."
            )
        if not re.fullmatch(r"[\w-]+", region := self.aws_region or "us-east-1", re.ASCII):
            raise BadSettings("AWS_REGION must be a region's code, such as eu-west-1.")
        endpoint = self.aws_endpoint_url or f"s3.{region}.amazonaws.com"
        if not (address := re.fullmatch(r"(https?://)?[\w.-]+(:\d{1,5})?(/[\w./-]*)?", endpoint, re.ASCII)):
            raise BadSettings("AWS_ENDPOINT_URL must be a web address.")
        name, _, path = url.removeprefix(SCHEME).partition("/")
        return Bucket(name, path, endpoint if address[1] else f"https://{endpoint}", region, *keys)


KINDS: dict[str, Any] = {
    "discord_token": kinds.Token,
    "database": kinds.LocalPath,
    "idle_seconds": kinds.Seconds,
    "actions_per_minute": kinds.whole_number(0, 1_000_000),
    "backup_hours": kinds.whole_number(0, 8760),
    "backups_kept": kinds.whole_number(1, 1000),
    "backup_folder": kinds.LocalPath,
    "backup_url": kinds.BucketUrl,
    **{each.name: kinds.Shared for each in fields(Config) if each.name.startswith(SHARED)},
    "start_afresh": kinds.Switch,
    "disk_lasts": kinds.Switch,
    "privacy_url": kinds.Link,
    **{name: kind for name, takes in SETTINGS.items() if (kind := kinds.of_server_setting(takes))},
    "preset": kinds.one_of(*PRESETS),
    **{rule.name: kinds.Switch if rule.type is bool else kinds.one_of(*rule.choices) for rule in RULES},
}
"""Every setting that a host can give, and what it takes."""


class _WithoutDefaults(BaseSettings):
    """`Config` and `Settings` have the defaults, so only what the host gave is taken from here."""

    model_config = SettingsConfigDict(validate_default=False)


_FIELDS: dict[str, Any] = {key: (kind, None) for key, kind in KINDS.items()}
_Written = create_model("Written", __base__=_WithoutDefaults, **_FIELDS)


def env_file_of(environment: Mapping[str, str]) -> Path:
    return Path(environment.get(ENV_FILE_VARIABLE) or ENV_FILE)


def keys_in(env_file: Path) -> list[str]:
    """The settings to which a `.env` gives a value."""
    return EnvFile(_Written, env_file).keys


def load(environment: Mapping[str, str]) -> Config:
    """deploy/common.sh calls this in the earlier release too, so it must keep its name and its argument."""
    env_file = EnvFile(_Written, env_file_of(environment))
    values = _read(
        Variables(_Written, "the environment", environment), env_file, _toml_file(environment, env_file)
    )
    own = {each.name: values.pop(each.name) for each in fields(Config) if each.name in values}
    defaults = Settings().changed(values)
    try:
        defaults.check()
    except LimitsCross:
        raise BadSettings("min_bet is above max_bet.") from None
    except NewcomersCannotBet:
        raise BadSettings("min_bet is above starting_chips plus daily_chips, so nobody could play.") from None
    warnings = (
        f"{name} in {env_file.place} is left to other programs. The bot's own is {PREFIX}{name}."
        for name in env_file.unprefixed
    )
    config = Config(**own, defaults=defaults, warning=" ".join(warnings))
    if config.backup_url:
        config.bucket(config.backup_url)  # refuses it now, and not at the first backup
    return config


def _read(*strongest_first: Source) -> dict[str, Any]:
    class Merged(_Written):  # type: ignore[valid-type, misc]
        @classmethod
        def settings_customise_sources(cls, *_: object, **__: object) -> tuple[Source, ...]:
            return strongest_first

    try:
        return dict(Merged().model_dump(exclude_unset=True))
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
    source = next(each for each in strongest_first if key in each.keys)
    expected = _Written.model_fields[key].description
    raise BadSettings(f"{source.spelling(key)} in {source.place} must be {expected}.")


def _toml_file(environment: Mapping[str, str], env_file: EnvFile) -> TomlFile:
    named = environment.get(FILE_VARIABLE) or env_file.variables.get(FILE_VARIABLE)
    try:
        return TomlFile(_Written, Path(named or "config.toml"), required=bool(named))
    except BadSettings as error:
        if environment.get(FILE_VARIABLE) or not isinstance(error.__cause__, FileNotFoundError):
            raise
        # The service's installer writes this line, so the host may not know that it is there.
        raise BadSettings(
            f"{FILE_VARIABLE} in {Path(env_file.place).absolute()} names {named}, and there is no such file."
            " Correct that line, or delete it if the service was removed."
        ) from None
