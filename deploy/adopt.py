"""Hand a checkout's token, settings and database to the service, and point the checkout at the service.

install.sh runs it in the checkout: adopt.py SERVICE_CONFIG SERVICE_DATABASE
"""

import json
import os
import re
import shutil
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bot.cli import setup
from bot.cli.output import Status, stop
from bot.cli.run import prompt_for_token
from bot.config import ENV_FILE, KINDS, Config, keys_in, load
from bot.config.sources import SHARED, read_text
from bot.engine.chips import CHIP
from bot.engine.rules import RULES
from bot.host import leftovers
from bot.host.backup_folder import BackupFolder, free_name
from bot.host.lock import instance_lock
from bot.host.retention import stamp
from bot.host.safe_files import make_file, make_folder, put_in_place, scratch, take_owner
from bot.model.settings import SETTINGS, Amount
from bot.store import copies, schema

_EXAMPLE = Path(__file__).parents[1] / "config.example.toml"


def adopt(service_config: Path, service_database: Path) -> None:
    # The host's `~` is not root's.
    os.environ["HOME"] = os.path.expanduser(f"~{os.environ.get('SUDO_USER', '')}")  # noqa: PTH111
    config = setup.settings()
    old = config.database.resolve()
    if service_config.exists():  # the host may since have given the service another file
        own = load({"BLACKJACK_CONFIG": str(service_config), "BLACKJACK_ENV_FILE": os.devnull})
        service_database = service_database.parent / own.database
    if old == service_database.resolve():
        _settle(config, service_config, service_database)
    elif old.exists():
        with setup.database_faults(old), instance_lock(old):
            _move(config, old, service_config, service_database)
    elif config.database != Config.database and not service_database.exists():
        stop(Status.BAD_SETTINGS, f"The settings name {old}, and there is no such file. Nothing was moved.")
    else:
        _settle(config, service_config, service_database)
        does = "keeps" if service_database.exists() else "makes a new one at"
        print(f"This checkout has no database at {old}. The service {does} {service_database}")


def _move(config: Config, old: Path, service_config: Path, new: Path) -> None:
    if new.exists():
        stop(
            Status.BAD_INPUT,
            f"There are two databases: {old} and the service's {new}. Nothing was moved. To keep the first,"
            " stop the service and `sudo blackjack-bot restore` it. Either way, rename it and try again.",
        )
    with scratch(new.parent) as work:
        copy = work / new.name
        make_file(copy)
        schema.version(old)  # refuses a foreign or a newer file
        copies.copy(old, copy)
        copies.require_sound(copy, copy_of=old)
        # Until the checkout points at the service, running this again finds and names both databases.
        _write_config(config, service_config, new)
        put_in_place(copy, new)
    _point_checkout_at(service_config)
    retired = _retire(config, old, new)
    print(f"The chips are now in {new}. The old file is kept for {leftovers.KEPT_DAYS} days as {retired}")


def _retire(config: Config, old: Path, new: Path) -> Path:
    """The service cannot reach the checkout, so copies that stayed there would never age out."""
    for copy in leftovers.listed(old):
        for file in list(copy.iterdir()) if copy.is_dir() else [copy]:
            folder = new.parent / file.parent.relative_to(old.parent)
            _hand_over(file, folder / file.name.replace(old.name, new.name))
    theirs, ours = BackupFolder.of(config.database, None), BackupFolder.of(new, None)
    for each in theirs.listed():
        _hand_over(theirs.path_of(each), ours.path_of(each._replace(stem=new.stem)))
    retired = free_name(new, f"replaced-{stamp(time.time())}") / new.name
    for file in (old, *copies.companions(old)):
        _hand_over(file, retired.with_name(file.name.replace(old.name, new.name)))
    return retired


def _hand_over(source: Path, target: Path) -> None:
    if source.exists() and not target.exists():
        make_folder(target.parent)
        shutil.move(source, target)
        take_owner(target, target.parent)


def _settle(config: Config, service_config: Path, database: Path) -> None:
    with setup.database_faults(database):
        _write_config(config, service_config, database)
        _point_checkout_at(service_config)


def _write_config(config: Config, path: Path, database: Path) -> None:
    if path.exists():
        _update_config(config, path)
        return
    if config.backup_folder:
        print(f"The service cannot write to {config.backup_folder} until you allow it; see docs/backups.md.")
        print(f"Until then its backups go to {database.with_name('backups')}")
    token = config.discord_token or _ask()
    _replace(path, _as_toml(replace(config, discord_token=token, database=database)), 0o640)
    print(f"The token and the settings are now in {path}")


def _update_config(config: Config, path: Path) -> None:
    """Take over what the host has put in .env since, as those lines are about to be removed."""
    if named := [key for key in keys_in(ENV_FILE) if key != "database" and _is_ours(config, key)]:
        rules = [rule.name for rule in RULES]
        keys = [each for key in named for each in (rules if key == "preset" else [key])]
        _replace(path, _with_values(read_text(path), config, keys), 0o640)
        print(f"Moved from .env to {path}: {', '.join(named)}")
    else:
        print(f"The service keeps the settings that it has in {path}")


def _is_ours(config: Config, key: str) -> bool:
    """With no bucket, the AWS_ variables are another program's."""
    return bool(config.backup_url) or not key.startswith(SHARED)


def _ask() -> str:
    token = ""
    with suppress(EOFError, KeyboardInterrupt):
        token = prompt_for_token() if sys.stdin.isatty() else ""
    if not token:
        stop(Status.BAD_SETTINGS, "There is no token. Put DISCORD_TOKEN in .env, or run this in a terminal.")
    return token


def _as_toml(config: Config) -> str:
    """The example file, for its comments, with this host's values."""
    _, body = _EXAMPLE.read_text(encoding="utf-8").split("\n# ---", 1)
    head = '# After a change: sudo systemctl restart blackjack-bot\n\ndiscord_token = ""\n'
    # A preset is in the config as its rules, and the service cannot write to a backup folder yet.
    keys = (key for key in KINDS if key not in ("preset", "backup_folder") and _is_ours(config, key))
    changed = [key for key in keys if _value(config, key) != _value(Config(), key)]
    return _with_values(f"{head}\n# ---{body}", config, changed)


def _with_values(toml: str, config: Config, keys: Iterable[str]) -> str:
    """A value replaces its key's line, or else the example of it in a comment. All other lines stay."""
    for key in keys:
        line = f"{key} = {json.dumps(_value(config, key), default=str, ensure_ascii=False)}"
        patterns = (rf"""(?m)^[ \t]*["']?{key}["']?[ \t]*=.*""", rf"(?m)^# {key} = .*")
        if old := next(filter(None, (re.search(each, toml) for each in patterns)), None):
            toml = toml[: old.start()] + line + toml[old.end() :]
        else:
            toml = f"{toml.rstrip()}\n{line}\n"
    return toml


def _value(config: Config, key: str) -> object:
    """As the host would write it."""
    holders = (config, config.defaults, config.defaults.rules)
    value = next(getattr(holder, key) for holder in holders if hasattr(holder, key))
    return value // CHIP if isinstance(SETTINGS.get(key), Amount) else value


def _point_checkout_at(service_config: Path) -> None:
    """From now on a command in the checkout finds the service's database, and never makes a second."""
    pointer = f"BLACKJACK_CONFIG={service_config}"
    lines = read_text(ENV_FILE).splitlines() if ENV_FILE.exists() else []
    ours = re.compile(r"\s*(export\s+)?(DISCORD_TOKEN|BLACKJACK_\w+)\s*=", re.IGNORECASE)
    kept = [line for line in lines if not ours.match(line)]
    if pointer not in lines:
        kept.append(
            "# The bot is a service now. Its settings are in this file, and no longer in config.toml:"
        )
    _replace(ENV_FILE.absolute(), "\n".join([*kept, pointer, ""]), 0o600)


def _replace(path: Path, text: str, mode: int) -> None:
    with scratch(path.parent) as work:
        draft = work / path.name
        make_file(draft)
        draft.write_text(text, encoding="utf-8")
        draft.chmod(mode)
        put_in_place(draft, path)


if __name__ == "__main__":
    adopt(*map(Path, sys.argv[1:]))
