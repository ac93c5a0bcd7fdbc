"""Import, reset, undo and export: the moderators' commands that deal in files."""

import asyncio
import io
import logging
import traceback
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord

from bot.casino import permissions, receipts
from bot.casino.admin import imports
from bot.casino.admin.imports import Replaced
from bot.casino.receipts import Ticket
from bot.chat.call import Answer, Call
from bot.chat.router import button
from bot.chat.transport import DISCORD_FAULTS
from bot.client import Bot
from bot.files.types import MAX_BYTES, BadFile, Balances, FileField, Problem
from bot.host.backup_folder import save_undo
from bot.model.refusals import Expired
from bot.model.request import Request
from bot.runtime import memory
from bot.runtime.faults import Undelivered
from bot.runtime.heavy_jobs import HeavyJobs
from bot.screens.admin import import_preview as screens
from bot.screens.screen import Action, Screen
from bot.worker.parent import Worker, WorkerDied
from cogs.base import Cog, keep, log_change

log = logging.getLogger(__name__)

_READER = "bot.files.balances:read_balances"
PREVIEW_BYTES = 32 * 2**20
"""Of all servers' previews together. The largest import takes about 8 MB."""


class _Upload(NamedTuple):
    """A file whose fields may still be picked. It is fetched again for that, since it can be large."""

    file: discord.Attachment
    reason: str | None
    fields: Sequence[FileField]
    """In the order of its menu."""


class BalanceFiles(Cog):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._uploads: dict[int, _Upload] = {}
        self._previews: OrderedDict[int, str] = OrderedDict()
        self._reasons: dict[int, str | None] = {}
        """All three are by question, as a button's id has room for little else."""
        # A small machine has memory for one file, and a slow download must not hold up pictures.
        self._one_file = HeavyJobs()

    async def export(self, call: Call) -> None:
        await call.read(permissions.require_moderator)
        csv = await self.bot.runner.read_apart(
            call.request, imports.export, call.request.server, call.largest_file
        )
        await call.reply(screens.export(call.language, csv) if csv else screens.too_large(call.language))

    async def preview_import(self, call: Call, file: discord.Attachment, reason: str | None) -> None:
        await call.read(permissions.require_manager)
        await call.reply(await self._preview(call, file, reason, named=()))

    @button(Action.IMPORT_FIELDS)
    async def pick_fields(self, call: Call, question: int) -> None:
        await call.read(permissions.require_manager)
        if not (upload := self._uploads.get(question)):
            raise Expired
        named = tuple(field.name for place, field in enumerate(upload.fields) if str(place) in call.picked)
        # Until the new preview shows, the old one's button must not import fields that are no longer picked.
        self._previews.pop(question, None)
        await call.edit(await self._preview(call, upload.file, upload.reason, named))

    @button(Action.IMPORT)
    async def apply_import(self, call: Call, question: int, expires: int) -> None:
        ticket, rows = Ticket(question, expires), self._previews.get(question)
        if rows is None:
            await call.read(receipts.check, ticket)
            raise Expired
        self._uploads.pop(question, None)  # or a late pick would draw over the file of old balances
        done = await call.run(imports.apply_import, ticket, rows, self._reasons.get(question), long=True)
        self._previews.pop(question, None)
        log_change(call, f"imported {done.wallets} balances")
        await self._hand_back(call, done)

    async def preview_reset(self, call: Call, reason: str | None, member: int | None) -> None:
        await call.read(permissions.require_manager)
        if reason:
            await call.run(receipts.keep_reason, reason)
        preview = await self.bot.runner.read_apart(call.request, imports.preview_reset, call.request, member)
        await call.reply(screens.ask_to_reset(call.language, preview))

    @button(Action.RESET)
    async def reset(self, call: Call, question: int, expires: int) -> None:
        done = await call.run(imports.reset, Ticket(question, expires), long=True)
        log_change(call, f"reset {done.wallets} balances")
        await self._hand_back(call, done)

    @button(Action.RESET_MEMBER)
    async def reset_member(self, call: Call, question: int, expires: int, user: int) -> None:
        done = await call.run(imports.reset, Ticket(question, expires), user, long=True)
        log_change(call, f"reset user {user}")
        await self._hand_back(call, done)

    @button(Action.ASK_UNDO)
    async def preview_undo(self, call: Call, number: int) -> None:
        call.expect(Answer.PRIVATE)
        await call.read(permissions.require_manager)
        asked = await self.bot.runner.read_apart(call.request, imports.preview_undo, call.request, number)
        await call.reply(screens.ask_to_undo(call.language, asked))

    @button(Action.UNDO)
    async def undo(self, call: Call, question: int, expires: int, number: int) -> None:
        done = await call.run(imports.undo, Ticket(question, expires), number, long=True)
        log_change(call, f"put back {done.wallets} balances")
        await self._hand_back(call, done)

    async def _preview(
        self, call: Call, file: discord.Attachment, reason: str | None, named: tuple[str, ...]
    ) -> Screen:
        question = call.request.interaction
        try:
            read = await self._read(file, named, call.request)
        except BadFile as problem:
            traceback.clear_frames(problem.__traceback__)  # they hold the file, in a cycle
            keep(self._uploads, question, _Upload(file, reason, problem.fields))
            return screens.bad_file(call.language, problem, question)
        except DISCORD_FAULTS:
            return screens.not_fetched(call.language)
        preview = await self.bot.runner.read_apart(
            call.request, imports.preview_import, call.request, read.rows, read.total
        )
        keep(self._uploads, question, _Upload(file, reason, read.fields))
        keep(self._reasons, question, reason)
        keep(self._previews, question, read.rows)
        while sum(map(len, self._previews.values())) > PREVIEW_BYTES:
            self._previews.popitem(last=False)
        return screens.ask_to_import(call.language, preview, read, question)

    async def _read(self, file: discord.Attachment, named: tuple[str, ...], request: Request) -> Balances:
        if file.size > MAX_BYTES:
            # It is not fetched, so only its name can tell.
            is_database = file.filename.lower().endswith((".db", ".sqlite", ".sqlite3"))
            raise BadFile(Problem.DATABASE if is_database else Problem.TOO_LARGE)

        async def parse(worker: Worker, data: bytes) -> Balances:
            try:
                read: Balances = await worker.call_alone(_READER, io.BytesIO(data), request.server, named)
            except (MemoryError, WorkerDied) as error:
                log.warning("A file in server %d was not read: %s", request.server, repr(error))
                traceback.clear_frames(error.__traceback__)
                raise BadFile(Problem.TOO_COSTLY) from None
            return read

        async def fetch_and_parse(_: Worker) -> Balances:
            data = await file.read()
            memory.return_large_blocks()
            return await self.bot.runner.heavy.run(request, (file.id, named), partial(parse, data=data))

        return await self._one_file.run(request, (file.id, named), fetch_and_parse)

    async def _hand_back(self, call: Call, done: Replaced) -> None:
        """The old balances must end up somewhere: with the moderator, or else on the host."""
        if len(done.csv) <= call.largest_file:
            with suppress(Undelivered):
                return await call.edit(screens.replaced(call.language, done))
        runner = self.bot.runner
        saved = await asyncio.to_thread(
            save_undo, runner.database.path, call.request.server, done.csv, runner.house.clock()
        )
        log_change(call, f"could not be sent the old balances, which are in {saved}")
        return await call.edit(screens.replaced_on_host(call.language, done, saved))
