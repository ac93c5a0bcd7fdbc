"""Containers, `python -m bot`, Windows, and a `.env` in another place."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot import __version__, config
from bot.cli import run, setup
from bot.host import container
from tests.loopback.waiting import until

ROOT = Path(__file__).parents[2]


@pytest.fixture
def mount(tmp_path, monkeypatch):
    monkeypatch.setattr(container, "MOUNTS", tmp_path / "mounts")
    return lambda line: container.MOUNTS.write_text(f"overlay / overlay rw 0 0\n{line} rw 0 0\n")


@pytest.mark.parametrize(
    ("mounted", "database", "lasts"),
    [
        ("/dev/sda1 /casino ext4", "/casino/blackjack.db", True),
        ("/dev/sda1 /casino ext4", "/casino/deeper/blackjack.db", True),
        (r"/dev/sda1 /my\040casino ext4", "/my casino/blackjack.db", True),
        ("/dev/sda1 /casino ext4", "/casino2/blackjack.db", False),
        ("tmpfs /casino tmpfs", "/casino/blackjack.db", False),
    ],
)
def test_only_a_mounted_disk_counts_as_a_volume(mount, monkeypatch, mounted, database, lasts):
    mount(mounted)
    monkeypatch.setenv("container", "oci")
    assert (container.missing_volume(Path(database)) is None) == lasts


@pytest.mark.parametrize("variable", ["oci", ""])
def test_a_start_and_check_warn_of_no_volume_only_in_a_container(host, mount, monkeypatch, capsys, variable):
    mount("proc /proc proc")
    monkeypatch.setenv("container", variable)
    with setup.claimed(config.Config(database=host.database)):
        assert ("is not on a volume" in capsys.readouterr().err) == bool(variable)
    assert ("is not on a volume" in host.run("check").stdout) == bool(variable)


@pytest.mark.parametrize(("variable", "cure"), [("oci", "`docker compose up"), ("", "`blackjack-bot run`")])
def test_health_says_how_to_start_the_bot_where_it_is(host, monkeypatch, variable, cure):
    monkeypatch.setenv("container", variable)
    assert cure in host.run("health").stdout


@pytest.fixture
async def enter(host):
    """Start the image's entry point, with its output in the file `log`."""
    path = os.pathsep.join(map(str, (host.folder, Path(sys.executable).parent, os.defpath)))
    with Path("log").open("w") as log:
        yield lambda *words: asyncio.create_subprocess_exec(
            "sh", ROOT / "deploy/container.sh", *words, env={"PATH": path}, stdout=log, stderr=log
        )


async def test_a_container_with_bad_settings_waits_instead_of_being_restarted(enter):
    process = await enter()
    await until(lambda: "cannot mend" in Path("log").read_text())
    await asyncio.sleep(0.2)
    assert process.returncode is None and "DISCORD_TOKEN is not set" in Path("log").read_text()
    process.terminate()
    assert await process.wait() == 78


async def test_a_container_passes_a_stop_on_and_waits_for_the_bot(enter):
    slow_to_stop = Path("blackjack-bot")
    slow_to_stop.write_text(
        "#!/bin/sh\ntrap 'echo Stopped; exit 0' TERM; echo Up; while sleep 0.1; do :; done"
    )
    slow_to_stop.chmod(0o755)
    process = await enter()
    await until(Path("log").read_text)
    process.terminate()
    assert (await process.wait(), Path("log").read_text()) == (0, "Up\nStopped\n")


async def test_a_container_given_a_command_exits_with_its_status(enter):
    assert await (await enter("health")).wait() == 1
    assert "is not running" in Path("log").read_text()


def python(*words):
    return subprocess.run([sys.executable, *words], capture_output=True, text=True, stdin=subprocess.DEVNULL)


def test_python_m_bot_runs_the_bot_or_the_command_that_it_is_given(host):
    assert "DISCORD_TOKEN is not set" in python("-m", "bot").stderr
    assert python("-m", "bot", "--version").stdout == f"blackjack-bot {__version__}\n"


def test_windows_is_told_what_to_use_instead(host):
    result = python(
        "-c", "import sys; sys.platform, sys.modules['fcntl'] = 'win32', None; import bot.__main__"
    )
    assert result.returncode == 78 and "WSL" in result.stderr and "Traceback" not in result.stderr


def test_a_pasted_token_is_saved_where_it_will_be_read(host, monkeypatch):
    monkeypatch.setenv("BLACKJACK_ENV_FILE", "mine.env")
    monkeypatch.setattr("rich.prompt.Prompt.get_input", lambda *_, **__: "a.b.c")
    assert run.ask_for_token() == config.load(os.environ).discord_token == "a.b.c"
    assert not Path(".env").exists()


def test_a_pasted_token_is_not_saved_to_what_is_no_file(host, monkeypatch, capsys):
    (folder := host.folder / "folder").mkdir()
    before = folder.stat().st_mode
    monkeypatch.setenv("BLACKJACK_ENV_FILE", "folder")
    monkeypatch.setattr("rich.prompt.Prompt.get_input", lambda *_, **__: "a.b.c")
    assert run.ask_for_token() == "a.b.c" and "is not saved" in capsys.readouterr().out
    assert folder.stat().st_mode == before
