"""Import, reset and export: the moderators' commands that deal in files."""

import asyncio
import traceback
from collections import OrderedDict
from contextlib import suppress

import discord

from bot.casino import permissions, receipts
from bot.casino.admin import imports
from bot.casino.admin.imports import Replaced
from bot.casino.receipts import Ticket
from bot.chat.call import Call
from bot.chat.router import button
from bot.chat.transport import DISCORD_FAULTS
from bot.client import Bot
from bot.files.types import MAX_BYTES, BadFile, Balances, Problem
from bot.host.backup_folder import save_undo
from bot.model.refusals import Expired
from bot.model.request import Request
from bot.runtime import memory
from bot.runtime.faults import Undelivered
from bot.runtime.heavy_jobs import HeavyJobs
from bot.screens.admin import import_preview as screens
from bot.screens.screen import Action
from bot.worker.parent import Worker
from cogs.base import Cog, log_change

PREVIEW_BYTES = 32 * 2**20
"""Of all servers' previews together. The largest import takes about 8 MB."""


class BalanceFiles(Cog):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._previews: OrderedDict[int, str] = OrderedDict()
        self._reasons: dict[int, str] = {}
        """By question, as a button's id has no room for one."""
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
        self._keep_reason(call, reason)
        try:
            read = await self._read(file, call.request)
        except BadFile as problem:
            traceback.clear_frames(problem.__traceback__)  # they hold the file, in a cycle
            await call.reply(screens.bad_file(call.language, problem))
        except DISCORD_FAULTS:
            await call.reply(screens.not_fetched(call.language))
        else:
            preview = await self.bot.runner.read_apart(
                call.request, imports.preview_import, call.request, read.rows, read.total
            )
            self._remember(preview.ticket, read)
            await call.reply(screens.ask_to_import(call.language, preview, read))

    @button(Action.IMPORT)
    async def apply_import(self, call: Call, question: int, expires: int) -> None:
        ticket, rows = Ticket(question, expires), self._previews.get(question)
        if rows is None:
            await call.read(receipts.check, ticket)
            raise Expired
        done = await call.run(imports.apply_import, ticket, rows, self._reasons.get(question), long=True)
        self._previews.pop(question, None)
        log_change(call, f"imported {done.wallets} balances")
        await self._hand_back(call, done)

    async def preview_reset(self, call: Call, reason: str | None) -> None:
        await call.read(permissions.require_manager)
        self._keep_reason(call, reason)
        await call.reply(
            screens.ask_to_reset(
                call.language,
                await self.bot.runner.read_apart(call.request, imports.preview_reset, call.request),
            )
        )

    @button(Action.RESET)
    async def reset(self, call: Call, question: int, expires: int) -> None:
        done = await call.run(
            imports.reset, Ticket(question, expires), self._reasons.get(question), long=True
        )
        log_change(call, f"reset {done.wallets} balances")
        await self._hand_back(call, done)

    async def _read(self, file: discord.Attachment, request: Request) -> Balances:
        if file.size > MAX_BYTES:
            # It is not fetched, so only its name can tell.
            is_database = file.filename.lower().endswith((".db", ".sqlite", ".sqlite3"))
            raise BadFile(Problem.DATABASE if is_database else Problem.TOO_LARGE)

        async def fetch_and_read(_: Worker) -> Balances:
            data = await file.read()
            memory.return_large_blocks()
            read: Balances = await self.bot.runner.heavy.run(
                request,
                file.id,
                lambda worker: worker.call_alone("bot.files.balances:read_balances", data, request.server),
            )
            return read

        return await self._one_file.run(request, file.id, fetch_and_read)

    def _keep_reason(self, call: Call, reason: str | None) -> None:
        if reason:
            self._reasons[question := call.request.interaction] = reason
            asyncio.get_running_loop().call_later(receipts.LASTS_SECONDS, self._reasons.pop, question, None)

    def _remember(self, ticket: Ticket, read: Balances) -> None:
        self._previews[ticket.question] = read.rows
        asyncio.get_running_loop().call_later(
            receipts.LASTS_SECONDS, self._previews.pop, ticket.question, None
        )
        while sum(map(len, self._previews.values())) > PREVIEW_BYTES:
            self._previews.popitem(last=False)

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
