"""A host's folder with a real database, and a loopback server in the place of Discord's API."""

import asyncio
import itertools
import json
import os
from contextlib import closing, contextmanager
from pathlib import Path

import discord
import pytest
from aiohttp import web
from typer.testing import CliRunner

from bot.casino.economy import bank
from bot.casino.play import solo
from bot.casino.transaction import House
from bot.cli.main import app
from bot.host.backup import back_up
from bot.host.backup_folder import BackupFolder
from bot.host.retention import BackupKind, Schedule
from bot.store import schema
from bot.store.rounds import State
from tests.support.club import NOON, Club

APPLICATION, OWNER = 41, 42


class Host:
    def __init__(self, folder):
        self.folder, self.database = folder, folder / "data" / "blackjack.db"
        self.backups = BackupFolder.of(self.database, None)
        self._interactions = None

    def run(self, *words):
        return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)

    @contextmanager
    def club(self):
        """With the real shuffle, which the commands' audit expects."""
        self.database.parent.mkdir(exist_ok=True)
        with closing(schema.open_current(self.database)) as db:
            club = Club(db, House())
            self._interactions = club._interactions = self._interactions or club._interactions
            yield club

    async def run_aside(self, *words):
        """For a command that asks a server which this test's own loop serves."""
        return await asyncio.to_thread(self.run, *words)

    def back_up(self, now=NOON, series=BackupKind.DAILY, kept=7):
        return back_up(self.backups, series, Schedule(24, kept), now).path

    def daily(self, person):
        with self.club() as club:
            club.do(person, bank.claim_daily)

    def open_hand(self, person):
        with self.club() as club:
            while (view := club.do(person, solo.bet, "1")).game.row.state is not State.OPEN:
                pass
            return view.game

    def balances(self):
        result = self.run("export", "balances")
        assert result.exit_code == 0, result.output
        return result.stdout

    def files(self):
        """SQLite's index and an empty log come and go with any reader."""
        found = {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}
        return {path: data for path, data in found.items() if data != b"" and not path.name.endswith("-shm")}


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.cli.installation.SERVICE_CONFIG", tmp_path / "etc" / "config.toml")
    monkeypatch.setattr("bot.cli.installation.SERVICE_DATA", tmp_path / "state")
    monkeypatch.setattr("bot.cli.installation.SERVICE_RELEASE", tmp_path / "current")
    for name in list(os.environ):
        if name.startswith(("BLACKJACK_", "DISCORD_", "AWS_", "RAILWAY_", "DYNO", "IN_BLACKJACK_IMAGE")):
            monkeypatch.delenv(name)
    monkeypatch.setattr("bot.cli.run.start_logging", lambda _: None)  # it would outlast the test
    return Host(Path(tmp_path).resolve())


def _user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


class Api:
    token = "the.right.token"

    def __init__(self):
        self.application = {
            "id": str(APPLICATION),
            "name": "Dealer",
            "description": "",
            "icon": None,
            "verify_key": "",
            "owner": _user(OWNER),
            "bot_public": False,
            "bot_require_code_grant": False,
        }
        self.messages = []
        """Who was sent what. A private channel has its recipient's id."""
        self.refused, self.commands = set(), []

    async def answer(self, request):
        status, body = await self._answer(request, request.match_info["path"])
        return web.Response(status=status, body=json.dumps(body).encode(), content_type="application/json")

    async def _answer(self, request, path):
        if request.headers["Authorization"] != f"Bot {self.token}":
            return 401, {"code": 0, "message": "401: Unauthorized"}
        if path.split("/")[-1] in self.refused:
            return 403, {"code": 50007, "message": "Cannot send messages to this user"}
        match path.split("/"):
            case ["users", "@me"]:
                return 200, _user(APPLICATION)
            case ["oauth2", "applications", "@me"]:
                return 200, self.application
            case ["applications", _, "commands"]:
                common = {"id": "1", "application_id": str(APPLICATION), "description": ""}
                return 200, [common | {"name": name} for name in self.commands]
            case ["users", "@me", "channels"]:
                user = (await request.json())["recipient_id"]
                return 200, {"id": str(user), "type": 1, "recipients": [_user(user)]}
            case ["channels", channel, "messages"]:
                text = (await request.json())["content"]
                self.messages.append((int(channel), text))
                return 200, {"id": "1", "type": 0, "content": text}
        return 404, {"code": 0, "message": "404: Not Found"}


@pytest.fixture
async def api(monkeypatch):
    api, server = Api(), web.Application()
    server.router.add_route("*", "/{path:.*}", api.answer)
    runner = web.AppRunner(server)
    await runner.setup()
    api.site = web.TCPSite(runner, "127.0.0.1", 0)
    await api.site.start()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{runner.addresses[0][1]}")
    yield api
    await runner.cleanup()


@pytest.fixture(scope="session")
def s3_endpoint():
    from moto.server import ThreadedMotoServer  # slow to import, and few tests need it

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    server.stop()


class Storage:
    """A bucket of the test's own, seen through another client than the bot's."""

    _numbers = itertools.count()

    def __init__(self, endpoint):
        import boto3

        self.name = f"chips-{next(self._numbers)}"
        self.url, keys = (
            f"s3://{self.name}/casino",
            {"aws_access_key_id": "id", "aws_secret_access_key": "hush"},
        )
        self.settings = {"backup_url": self.url, "aws_endpoint_url": endpoint, **keys}
        self.client = boto3.client("s3", endpoint_url=endpoint, region_name="us-east-1", **keys)
        self.client.create_bucket(Bucket=self.name)

    def paths(self):
        return [each["Key"] for each in self.client.list_objects_v2(Bucket=self.name).get("Contents", [])]

    def names(self):
        return {path.rpartition("/")[2] for path in self.paths()}

    def forbid(self, action):
        denial = {
            "Effect": "Deny",
            "Principal": "*",
            "Action": action,
            "Resource": f"arn:aws:s3:::{self.name}/*",
        }
        self.client.put_bucket_policy(Bucket=self.name, Policy=json.dumps({"Statement": [denial]}))


@pytest.fixture
def storage(host, s3_endpoint):
    storage = Storage(s3_endpoint)
    Path("config.toml").write_text("".join(f'{key} = "{value}"\n' for key, value in storage.settings.items()))
    return storage
