"""What Discord says of the bot's application, and what to tell the host when it says nothing."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import discord

from bot.chat import transport
from bot.chat.gateway import AUTHENTICATION_FAILED
from bot.cli.output import Status, stop
from bot.cli.setup import TOKEN_REJECTED
from bot.runtime.faults import Undelivered

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 30
_OUR_COMMANDS = {"blackjack", "chips", "casino"}

# There is no voice here, so its missing libraries are not worth a warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Application(NamedTuple):
    info: discord.AppInfo
    missing_commands: set[str]

    @property
    def has_our_commands(self) -> bool:
        return not self.missing_commands


def look_up(token: str) -> Application:
    """Over HTTP only: a gateway session would count as a login, and take presses from a running bot."""

    async def ask() -> Application:
        async with (
            discord.Client(intents=discord.Intents(guilds=True)) as client,
            asyncio.timeout(PATIENCE_SECONDS),
        ):
            await client.login(token)
            names = {each["name"] for each in await transport.Transport(client).commands()}
        assert client.application
        return Application(client.application, _OUR_COMMANDS - names)

    return asyncio.run(ask())


def is_accepted(token: str) -> bool:
    with discord_faults():
        try:
            look_up(token)
        except discord.LoginFailure:
            return False
    return True


def warnings(info: discord.AppInfo) -> Iterator[str]:
    """About the application's settings in the Developer Portal."""
    if info.bot_public:
        yield (
            "the bot is public, so anyone may invite it. To stop that, set Install Link to None on the"
            " Installation page, then turn off Public Bot on the Bot page."
        )
    if info.bot_require_code_grant:
        yield "the invite link will not work until Requires OAuth2 Code Grant is off, on the Bot page."
    if info.interactions_endpoint_url:
        yield "no command will arrive until Interactions Endpoint URL is cleared, under General Information."


@contextmanager
def discord_faults() -> Iterator[None]:
    """Turn what can go wrong with reaching Discord into a cause and a status."""
    try:
        yield
    except discord.LoginFailure:
        stop(Status.BAD_SETTINGS, TOKEN_REJECTED)
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            stop(Status.BAD_SETTINGS, TOKEN_REJECTED)
        stop(Status.FAILED, f"Discord closed the connection with code {error.code}.")
    except (*transport.DISCORD_FAULTS, discord.GatewayNotFound, Undelivered) as error:
        if seconds := transport.ban_seconds(error):
            # The service would start the bot again at once, and each try lengthens the ban.
            log.error("Discord has rate-limited this host. The bot waits %.0f s, and then exits", seconds)
            time.sleep(seconds)
            stop(Status.FAILED, "The wait that Discord asked for is over. Start the bot again.")
        stop(Status.FAILED, f"Discord cannot be reached ({transport.describe(error)}). Check the network.")
