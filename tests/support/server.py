"""The real bot and cogs in a simulated Discord server."""

import asyncio
import json
from collections import defaultdict
from contextlib import asynccontextmanager
from unittest.mock import patch

import discord
import simcord

from bot.casino.admin.audit import audit
from bot.client import Bot
from bot.runtime.jobs import do_due_work
from bot.screens.language import ENGLISH
from bot.store.database import Database
from cogs import all_cogs
from tests.loopback.recording import record
from tests.support.screens import watching


def text(message):
    """All that a message says, with its small print as ordinary lines."""
    shown = getattr(message, "message", message)
    displays = [each.content for each in _components(shown) if isinstance(each, discord.TextDisplay)]
    body, *small_print = displays or [shown.content]
    return f"{body}\n" + "".join(small_print).replace("-# ", "")


def said(result):
    """The last thing that an interaction was told."""
    return text((result.followups or [result.response])[-1])


def live_labels(message):
    return [button.label for button in _live_buttons(message)]


def menu(message):
    (found,) = (each for each in _components(message) if isinstance(each, discord.SelectMenu))
    return found


def button_ids(message):
    return [each.custom_id for each in _components(message) if isinstance(each, discord.Button)]


def _components(message):
    """Those in the frame and in the rows, and a file that stands alone."""
    return [each for part in message.components for each in getattr(part, "children", [part])]


def _live_buttons(message):
    return [each for each in _components(message) if isinstance(each, discord.Button) and not each.disabled]


class Posted:
    """A message that answers nobody, as it stands whenever it is looked at."""

    def __init__(self, channel, message_id):
        self._channel, self.id = channel, message_id

    @property
    def message(self):
        return next(each for each in self._channel.history() if each.id == self.id)


class Server:
    def __init__(self, env, house, database):
        self.env, self.house, self.database = env, house, database
        self.stack, self.clock = house.shuffle.stack, house.clock
        self.clock.now = env.now().timestamp()
        self.locales = defaultdict(lambda: "en-US")
        """Each person's Discord language, by id."""
        self.english = {}
        """Labels by button id, for pressing a button that is shown in another language."""
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("casino")
        self.ann, self.bob = self.member("Ann"), self.member("Bob")
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.mod = self.member("Mod", roles=[managers])

    def member(self, name, **details):
        return self.guild.add_member(self.env.create_user(name.lower(), global_name=name), **details)

    async def slash(self, who, command, **options):
        return await who.slash(self.channel, command, **options)

    async def bet(self, who, amount, shoe):
        self.stack(shoe)
        return (await self.slash(who, "blackjack bet", amount=str(amount))).response

    async def press(self, who, response, label, *, after=1):
        """`after` is the seconds that pass first."""
        await self.env.advance_time(after)
        (button,) = self._buttons(response.message, label)
        return await who.click(response.message, custom_id=button.custom_id)

    async def pick(self, who, response, *labels):
        await self.env.advance_time(1)
        offered = menu(response.message)
        values = {option.label: option.value for option in offered.options}
        return await who.select(
            response.message, [values[each] for each in labels], custom_id=offered.custom_id
        )

    def _buttons(self, message, label):
        live = _live_buttons(message)
        return [each for each in live if self.english.get(each.custom_id, each.label).startswith(label)]

    def learn_labels(self):
        """While this lasts, `press` takes English labels whatever the message's language."""

        def learn(_, draw):
            rows = getattr(draw(ENGLISH), "rows", ())
            self.english.update((button.id, button.label) for row in rows for button in row)

        return watching(learn)

    async def file(self, response):
        return await response.message.attachments[0].read()

    def skip(self, seconds):
        """Move both clocks on without running what falls due, which over days would take too long."""
        self.clock.now += seconds
        self.env.backend.clock.advance(seconds)

    async def wait(self, seconds):
        await self.env.bot.rounds.store_notes()
        self.clock.now += seconds
        await self.env.advance_time(seconds)
        with self.env.time_context():
            await self.env.bot.timekeeper.show_closing()
        await self.painted()
        with self.env.time_context():
            await do_due_work(self.env.bot.runner)
        await self.painted()

    async def painted(self):
        """Let the painter send all that waits, except what is failing."""
        painter = self.env.bot.painter
        with self.env.time_context():
            while painter.hurry() or painter.tasks:
                await asyncio.gather(*painter.tasks.values())

    async def board(self):
        """The tournament's board, once it is up to date."""
        await self.painted()
        (message,) = await self.database.read(
            lambda db: db.execute("SELECT message FROM tournaments").fetchone()
        )
        return Posted(self.channel, message)

    async def next_stage(self):
        await self.press(self.mod, (await self.slash(self.mod, "casino tournament")).response, "Next stage")
        await self.board()

    def newest(self, label):
        """The newest public message that offers a button."""
        offering = (each for each in self.channel.history() if self._buttons(each, label))
        return Posted(self.channel, max(each.id for each in offering))

    async def restart(self):
        await self.env.bot.transport.close()
        await self.env.restart_bot(Bot(self.house, self.database, all_cogs, 0))

    def everything_sent(self):
        return json.dumps(
            [request.json for request in self.env.http_requests], default=str, ensure_ascii=False
        )


def _with_locales(locales):
    """simcord itself always says en-US."""
    usual = simcord.interactions.base_payload

    def payload(backend, **details):
        record, sent = usual(backend, **details)
        return record, sent | {"locale": locales[details["user_id"]]}

    return patch.object(simcord.interactions, "base_payload", payload)


@asynccontextmanager
async def simulated(house, path):
    async with Database(path) as database:
        bot = Bot(house, database, all_cogs, actions_per_minute=0)
        env = simcord.Env(bot, shard_count=1, settle_timeout=60)
        await env.start()
        try:
            server = Server(env, house, database)
            with _with_locales(server.locales):
                yield server
        finally:
            await env.shutdown()
            await env.bot.transport.close()
            for request in env.http_requests:
                record(request.method, request.path, request.params, request.json)
        assert (await bot.runner.read(audit)).findings == []
