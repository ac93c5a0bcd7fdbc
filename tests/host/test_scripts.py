"""Upgrading, going back and uninstalling, on a real database in a folder that stands for the machine."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bot.host.backup import write_backup
from bot.host.health import heartbeat
from bot.host.lock import instance_lock
from bot.store import backup_mark, rounds, schema
from bot.store.connection import open_reader
from tests.support.club import ANN

DEPLOY = Path(__file__).parents[2] / "deploy"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the scripts are for Linux")

# What needs root, systemd or pip, or is slow.
# Starting the service runs the current release's `start` in the foreground.
STAND_INS = """
connect_seconds=1 steady_seconds=0
begin() { trap remove_unused_releases EXIT; }
revision() { echo "${REVISION:-new}"; }
build_release() { release=$releases/release-${BUILT:-new}; }
[[ ${ASK_RELEASE:-} ]] || database_of() { echo "$DATABASE"; }
systemctl() {
    case $* in
        start*) (bash -e "$releases/current/start" && echo active || echo failed) >"$units/state" ;;
        stop* | disable*) echo inactive >"$units/state" && eval "${WHEN_STOPPED:-}" ;;
        daemon-reload) eval "${WHEN_SWITCHED:-}" ;;
        *ActiveState*) cat "$units/state" ;;
        *NRestarts*) echo "${RESTARTS:-0}" ;;
    esac
}
"""
COMMAND = f"""#!/bin/sh
[ "$1" != check ] || exit "${{CHECK:-0}}"
exec "{sys.executable}" -m bot "$@"
"""
CONNECT = 'touch "$DATABASE.heartbeat"\n'
_NEW_SCHEMA = 'import os, sqlite3; sqlite3.connect(os.environ["DATABASE"]).execute("PRAGMA user_version=99")'
MIGRATE = f"{shlex.join([sys.executable, '-c', _NEW_SCHEMA])}\n"
CRASH = "exit 1\n"


class Machine:
    def __init__(self, host):
        self.root, self.database = host.folder / "root", host.database
        self.releases, self.state = self.root / "opt/blackjack-bot", self.root / "var/lib/blackjack-bot"
        self.config, self.units = (
            self.root / "etc/blackjack-bot/config.toml",
            self.root / "etc/systemd/system",
        )
        for folder in (self.releases, self.state, self.config.parent, self.units):
            folder.mkdir(parents=True)
        self.config.write_text(f'database = "{self.database}"\n')
        (self.units / "state").write_text("active\n")
        (self.units / "blackjack-bot.service").touch()
        heartbeat(self.database).write(time.time())
        self._deploy = shutil.copytree(DEPLOY, host.folder / "deploy")
        common = re.sub(r"(?m)^(\w+)=/", rf"\1={self.root}/", (DEPLOY / "common.sh").read_text())
        (self._deploy / "common.sh").write_text(f"{common}{STAND_INS}id() {{ false; }}\n")
        (self.releases / "previous").symlink_to(self.add_release("older", CONNECT))
        (self.releases / "current").symlink_to(self.add_release("old", CONNECT))

    def add_release(self, name, start):
        release = self.releases / f"release-{name}"
        (release / "bin").mkdir(parents=True)
        for file, text in {
            "bin/blackjack-bot": COMMAND,
            "bin/python": f'#!/bin/sh\nexec "{sys.executable}" "$@"\n',
            "blackjack-bot.service": "",
            "revision": name,
            "start": start,
        }.items():
            (release / file).write_text(text)
            (release / file).chmod(0o755)
        return release

    def run(self, script, *words, output=subprocess.PIPE, **variables):
        environment = {"PATH": os.defpath, "DATABASE": str(self.database), **variables}
        return subprocess.run(
            [self._deploy / script, *words], stdout=output, stderr=output, text=True, env=environment
        )

    def upgrade(self, start, **how):
        self.add_release("new", start)
        return self.run("upgrade.sh", "--no-pull", **how)

    def standing(self):
        """The current release, the one to go back to, and the service's state."""
        names = ((self.releases / link / "revision").read_text() for link in ("current", "previous"))
        return *names, (self.units / "state").read_text().strip()


@pytest.fixture
def machine(host):
    host.daily(ANN)
    return Machine(host)


def test_a_release_that_connects_stays_and_is_not_called_installed_once_it_is_down(machine):
    assert machine.upgrade(CONNECT, ASK_RELEASE="1").returncode == 0
    assert machine.standing() == ("new", "old", "active")
    assert (machine.state / "before-upgrade.db.gz").exists()

    (machine.releases / "current/start").write_text(CRASH)
    again = machine.run("upgrade.sh", "--no-pull")
    assert again.returncode == 1 and "is not running" in again.stdout


@pytest.mark.parametrize("then", [CRASH, ""], ids=["crashes", "hangs"])
def test_a_release_that_never_connects_is_undone_and_open_hands_go_on(host, machine, then):
    hand, chips = host.open_hand(ANN), host.balances()

    result = machine.upgrade(MIGRATE + then)

    assert result.returncode == 1 and "old is running again" in result.stderr
    assert machine.standing() == ("old", "older", "active")
    assert host.balances() == chips and rounds.find(open_reader(host.database), hand.id) == hand.row
    assert not backup_mark.is_on(host.database), "the next start would end the hand"


def test_wrong_books_do_not_bar_an_upgrade(host, machine):
    with host.club() as club:
        club.db.execute("UPDATE wallets SET balance = 7")
    result = machine.upgrade(CONNECT)
    assert (result.returncode, "do not balance" in result.stderr) == (0, True)


def test_a_way_back_whose_backup_has_aged_out_does_not_stop_the_bot(machine):
    result = machine.run("rollback.sh", "--restore", WHEN_STOPPED="exit 9")
    assert result.returncode == 1 and "keeps it for 30 days" in result.stderr


def test_a_bot_that_is_running_on_the_newest_code_is_left_alone(host, machine):
    with instance_lock(host.database):
        result = machine.run("upgrade.sh", "--no-pull", REVISION="old", WHEN_STOPPED="exit 9")
    assert (result.returncode, result.stdout) == (0, "old is installed already.\n")


def test_a_release_that_fails_its_check_is_removed_and_the_bot_never_stopped(machine):
    result = machine.upgrade(CONNECT, CHECK="1", WHEN_STOPPED="exit 9")
    assert result.returncode == 1 and "fails its check" in result.stderr
    assert machine.standing() == ("old", "older", "active")
    assert not (machine.releases / "release-new").exists()


def test_a_release_that_systemd_had_to_restart_has_not_stayed_up(machine):
    assert machine.upgrade(CONNECT, RESTARTS="1").returncode == 1
    assert machine.standing() == ("old", "older", "active")


def test_an_upgrade_whose_switch_systemd_refuses_does_not_leave_the_bot_down(machine):
    result = machine.upgrade(CONNECT, WHEN_SWITCHED="false")
    assert result.returncode == 1 and machine.standing() == ("old", "older", "active")


def test_a_way_back_is_taken_only_once_though_systemd_refuses_its_unit_file(machine):
    result = machine.run("rollback.sh", WHEN_SWITCHED="false")
    assert result.returncode == 0 and "did not take the unit file" in result.stdout
    assert "no earlier release" in machine.run("rollback.sh").stderr
    assert (machine.units / "state").read_text() == "active\n"


def test_a_way_back_that_cannot_be_linked_starts_the_release_that_is_there(machine):
    (machine.releases / "current.new/release-older").mkdir(parents=True)  # in the new link's way
    result = machine.run("rollback.sh")
    assert result.returncode == 1 and "so old was started" in result.stderr
    assert machine.standing() == ("old", "older", "active")


def test_a_release_that_connected_and_crashed_gives_way_with_its_database_kept(host, machine):
    file = host.database.stat()
    assert machine.upgrade(CONNECT + CRASH).returncode == 1
    assert machine.standing() == ("old", "older", "active")
    assert os.path.samestat(host.database.stat(), file)


def test_a_migrated_database_that_may_hold_new_play_is_left_for_the_host_to_decide(host, machine):
    result = machine.upgrade(MIGRATE + CONNECT + CRASH)
    assert result.returncode == 1 and "rollback.sh --restore" in result.stderr
    assert machine.standing() == ("new", "old", "failed")

    refused = machine.run("rollback.sh")
    assert refused.returncode == 1 and "cannot use this database" in refused.stderr
    assert machine.run("rollback.sh", "--restore").returncode == 0
    assert schema.version(host.database) == len(schema.MIGRATIONS)


def test_installing_the_same_code_afresh_keeps_the_way_back(machine):
    machine.upgrade(CONNECT)
    backup = (machine.state / "before-upgrade.db.gz").stat()
    (machine.add_release("afresh", CONNECT) / "revision").write_text("new")

    assert machine.run("upgrade.sh", "--no-pull", BUILT="afresh").returncode == 0

    assert machine.standing() == ("new", "old", "active")
    assert os.path.samestat((machine.state / "before-upgrade.db.gz").stat(), backup)


def test_the_way_back_from_an_upgrade_that_was_killed_is_the_release_that_it_left(host, machine):
    chips = host.balances()
    assert machine.upgrade(CONNECT, WHEN_SWITCHED="kill -KILL $$").returncode == -signal.SIGKILL

    assert machine.run("rollback.sh", "--restore").returncode == 0

    assert (machine.releases / "current/revision").read_text() == "old" and host.balances() == chips


def test_a_broken_upgrade_that_was_killed_and_run_again_names_the_way_back(machine):
    machine.upgrade(CRASH, WHEN_SWITCHED="kill -KILL $$")
    machine.add_release("afresh", CRASH)

    again = machine.run("upgrade.sh", "--no-pull", BUILT="afresh")

    assert again.returncode == 1 and re.search(r"To go back to old: sudo \S+/rollback.sh", again.stderr)


@pytest.mark.parametrize(("state", "way_back"), [("active", "new"), ("activating", "old")])
def test_the_way_back_skips_only_a_release_that_was_never_seen_to_work(host, machine, state, way_back):
    machine.upgrade(CONNECT, WHEN_SWITCHED="kill -KILL $$")
    machine.add_release("next", CONNECT)
    (machine.units / "state").write_text(state)

    with instance_lock(host.database):  # even a bot that keeps crashing holds it much of the time
        result = machine.run("upgrade.sh", "--no-pull", BUILT="next", REVISION="next")

    assert machine.standing() == ("next", way_back, "active")
    assert ("repeated-upgrade.db.gz" in result.stdout) == (way_back == "old")


@pytest.mark.parametrize(
    ("words", "ends_on"), [(("upgrade.sh", "--no-pull"), "new"), (("rollback.sh", "--restore"), "older")]
)
def test_a_lost_connection_does_not_leave_the_bot_down(host, machine, words, ends_on):
    machine.add_release("new", CONNECT)
    write_backup(host.database, machine.state / "before-upgrade.db.gz")
    nobody_reads, output = os.pipe()
    os.close(nobody_reads)

    result = machine.run(*words, output=output, WHEN_STOPPED="kill -HUP $$; kill -INT $$; kill -TERM $$")
    os.close(output)

    assert result.returncode == 0 and (machine.units / "state").read_text() == "active\n"
    assert (machine.releases / "current/revision").read_text() == ends_on


def test_git_cannot_pass_the_lock_on_to_a_helper_that_outlives_it(tmp_path):
    script = 'source "$1"; runuser() { [[ ! -e /dev/fd/9 ]]; }; exec 9<"$2"; git_as_owner pull'
    assert subprocess.run(["bash", "-c", script, "-", DEPLOY / "common.sh", tmp_path]).returncode == 0


def test_after_an_upgrade_check_finds_what_the_service_rescued_to_its_cache(host, machine):
    machine.upgrade(CONNECT)
    command = (machine.root / "usr/local/bin/blackjack-bot").read_text()
    command = re.sub(r"(?=/(etc|var)/)", str(machine.root), command)
    command = re.sub(r"exec \S+", f"exec {shlex.quote(sys.executable)} -m bot", command)
    rescued = machine.root / f"var/cache/blackjack-bot/{host.database.stem}-rescued-20260101-000000.db"
    rescued.parent.mkdir(parents=True)
    host.database.rename(rescued)

    checked = subprocess.run(["sh", "-c", command, "-", "check"], capture_output=True, text=True, env={})

    assert str(rescued) in checked.stdout


@pytest.mark.parametrize("words", [(), ("--delete-data",)])
def test_uninstalling_frees_the_checkout_and_keeps_the_data_unless_told(machine, words):
    (machine.state / "blackjack.db").touch()
    Path(".env").write_text(f"OTHER=kept\n# The bot is a service now.\nBLACKJACK_CONFIG={machine.config}\n")

    assert machine.run("uninstall.sh", *words).returncode == 0

    assert Path(".env").read_text() == "OTHER=kept\n"
    assert not machine.releases.exists() and not (machine.units / "blackjack-bot.service").exists()
    assert (machine.state / "blackjack.db").exists() == machine.config.exists() == (not words)
    assert machine.database.exists(), "it is in a folder of the host's choosing"


def test_deleting_the_data_does_not_follow_a_link_to_a_folder_elsewhere(host, machine):
    machine.state.rmdir()
    machine.state.symlink_to(host.database.parent)

    assert machine.run("uninstall.sh", "--delete-data").returncode == 0

    assert host.database.exists() and not machine.state.is_symlink()
