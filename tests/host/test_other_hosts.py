"""Containers, `python -m bot` and Windows."""

import json
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
import yaml

from bot import __version__

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(("variable", "cure"), [("1", "`docker compose up"), ("", "`blackjack-bot run`")])
def test_health_says_how_to_start_the_bot_where_it_is(host, monkeypatch, variable, cure):
    monkeypatch.setenv("IN_BLACKJACK_IMAGE", variable)
    assert cure in host.run("health").stdout


def test_the_image_runs_the_bot_itself_and_so_exits_when_it_is_refused(host):
    lines = (ROOT / "Dockerfile").read_text().splitlines()
    entry, default = (
        json.loads(line.split(" ", 1)[1]) for line in lines if line.startswith(("ENTRYPOINT", "CMD"))
    )
    assert entry == ["blackjack-bot"] and "    IN_BLACKJACK_IMAGE=1" in lines
    result = host.run(*default)
    assert result.exit_code == 78 and "DISCORD_TOKEN is not set" in result.stderr


def test_compose_cannot_delete_the_chips_and_the_usual_clone_keeps_its_volume():
    volume = yaml.safe_load((ROOT / "compose.yaml").read_text())["volumes"]["data"]

    def name(**variables):  # Compose fills them in as a shell does
        return subprocess.check_output(
            ["/bin/sh", "-c", f"printf %s {volume['name']}"], env=variables, text=True
        )

    assert volume["external"] is True
    assert (
        name(COMPOSE_PROJECT_NAME="blackjack-bot")
        == "blackjack-bot-data"
        != name(COMPOSE_PROJECT_NAME="trial")
    )
    assert name(COMPOSE_PROJECT_NAME="renamed", CHIPS_VOLUME="blackjack-bot-data") == "blackjack-bot-data"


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


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_installs_again_once_the_clone_is_renamed(tmp_path):
    def plan(folder):
        return subprocess.check_output(["make", "--dry-run", "play"], cwd=folder, text=True)

    (clone := tmp_path / "my clone").mkdir()
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, clone)
    venv.create(clone / ".venv", symlinks=True)
    for made in ("bin/pip", "installed"):
        (clone / ".venv" / made).touch()
    assert "pip install" not in plan(clone)

    after = plan(clone.rename(tmp_path / "renamed"))
    assert "venv --clear" in after and "pip install" in after
