"""Registering the slash commands, but only when they have changed, as Discord rations it."""

import hashlib
import json
import logging
from http import HTTPStatus
from typing import Any

import discord
from discord import app_commands

from bot.chat.locales import CommandTranslator
from bot.chat.transport import describe
from bot.runtime import faults
from bot.store import meta
from bot.store.connection import Db, StorageError
from bot.store.database import Database

log = logging.getLogger(__name__)


async def register(tree: app_commands.CommandTree[Any], database: Database) -> dict[str, int]:
    """Returns the ids of the top-level commands by name, or none if Discord refuses them."""
    translator = CommandTranslator()
    described = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    whole = json.dumps([tree.client.application_id, *described], sort_keys=True)
    fingerprint = hashlib.sha256(whole.encode()).hexdigest()
    noted, known = await database.read(lambda db: (meta.get(db, "commands"), meta.get(db, "command_ids")))
    if noted == fingerprint and known:
        return dict(json.loads(known))
    if (ids := await _sync(tree, translator)) is None:
        return {}

    def note(db: Db) -> None:
        meta.put(db, "commands", fingerprint)
        meta.put(db, "command_ids", json.dumps(ids))

    try:
        await database.write(note)
    except StorageError as error:
        faults.report("noting that the commands are registered", error)
    return ids


async def _sync(tree: app_commands.CommandTree[Any], translator: CommandTranslator) -> dict[str, int] | None:
    await tree.set_translator(translator)
    try:
        return {command.name: command.id for command in await tree.sync()}
    except discord.HTTPException as error:
        if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise
        log.error(
            "Discord refused to register the commands: %s. Those that it has already still work,"
            " and the next start tries again",
            describe(error),
        )
        return None
    finally:
        await tree.set_translator(None)  # and with it the catalogues
