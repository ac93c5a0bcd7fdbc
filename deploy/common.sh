# shellcheck shell=bash
# What the scripts in this folder share. Each release is a virtual environment of its own,
# so a failed install leaves the running one whole, and the way back needs no download.

set -euo pipefail
umask 022

checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
releases=/opt/blackjack-bot
state=/var/lib/blackjack-bot
config=/etc/blackjack-bot/config.toml
cache=/var/cache/blackjack-bot
command=/usr/local/bin/blackjack-bot
units=/etc/systemd/system
before_upgrade=$state/before-upgrade.db.gz
during_upgrade=$state/during-upgrade.db.gz
repeated_upgrade=$state/repeated-upgrade.db.gz
see_log="The cause is in: sudo journalctl -u blackjack-bot"

connect_seconds=120
steady_seconds=10

fail() {
    echo "$*" >&2
    exit 1
}

# The terminal may be gone, which must not end a script that has stopped the bot.
say() {
    echo "$*" 2>/dev/null || true
}

# From here on, Ctrl+C or a lost connection would leave the bot down.
ignore_interruptions() {
    trap '' INT HUP TERM PIPE
}

# Run a program as the service would see it, whatever this shell has set.
with_service_settings() (
    cd "$state"
    unset DISCORD_TOKEN "${!BLACKJACK_@}"
    BLACKJACK_CONFIG=$config CACHE_DIRECTORY=$cache exec "$@"
)

# Run a command of the release in $1.
bot() {
    with_service_settings "$1/bin/blackjack-bot" "${@:2}"
}

# The host may have moved the database, so the release in $1 is asked where it is.
database_of() {
    with_service_settings "$1/bin/python" -P -c \
        'import os, bot.config; print(bot.config.load(os.environ).database.resolve())'
}

can_use_database() {
    bot "$1" export balances &>/dev/null
}

# Git refuses to work in someone else's checkout, and must leave no file of root's in it.
# It is not given the scripts' lock, which a helper that it leaves running would go on holding.
git_as_owner() {
    runuser -u "$(stat -c %U "$checkout")" -- git -C "$checkout" "$@" 9<&-
}

revision() {
    git_as_owner describe --always --dirty 2>/dev/null || echo unknown
}

# Whether the current release is known to have the code of the revision in $1.
is_installed() {
    [[ $1 == "$(<"$releases/current/revision")" && $1 != unknown && $1 != *-dirty ]]
}

# The Python that the current release was made with, which venv has noted.
python_in_use() {
    sed -n 's/^command = \(.*\) -m venv .*/\1/p' "$releases/current/pyvenv.cfg" 2>/dev/null | grep . ||
        echo /usr/bin/python3
}

# Root can run a Python that the service, with another user and no view of /home or /tmp, cannot.
runs_in_sandbox() {
    systemd-run --quiet --collect --service-type=oneshot \
        --property=User=nobody --property=ProtectHome=yes --property=PrivateTmp=yes \
        "$1" -c 'import sqlite3, ssl' 2>/dev/null
}

# Installs the checkout into a new folder, named in $release.
build_release() {
    local python=${PYTHON:-$(python_in_use)} another="To name another: sudo PYTHON=/usr/bin/python3 $0"
    "$python" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
        fail "$python must be Python 3.11 or later, with venv (apt install python3-venv). $another"
    release=$releases/release-$(date -u +%Y%m%d-%H%M%S)
    "$python" -m venv "$release"
    runs_in_sandbox "$release/bin/python" ||
        fail "The service could not run $python, so nothing was changed. It needs a Python with ssl and sqlite3" \
            "that every user can read, outside /home, /root and /tmp. $another"
    echo "Installing $(revision) into $release; this takes a minute."
    "$release/bin/python" -m pip install --quiet --disable-pip-version-check --no-cache-dir \
        --constraint "$checkout/constraints.txt" "$checkout" ||
        fail "pip failed, for the reason above. Nothing was changed."
    cp "$checkout/deploy/blackjack-bot.service" "$release/"
    revision >"$release/revision"
    # After a power cut, no link may lead to files that were never written.
    sync --file-system "$release"
}

link() {
    ln -sfn "$2" "$releases/$1.new" && mv -T "$releases/$1.new" "$releases/$1"
}

switch_to() {
    link current "$1" && install -m 644 "$1/blackjack-bot.service" "$units/" && systemctl daemon-reload
}

# The bot is stopped at this point, and must not stay so because the disk is full or systemd refuses.
switch_back_to() {
    if switch_to "$1"; then
        return
    elif [[ $1 -ef $releases/current ]]; then
        say "systemd did not take the unit file of $(<"$1/revision"), for the reason above, and keeps the last one."
    else
        systemctl start blackjack-bot
        fail "The release could not be changed, for the reason above, so $(<"$releases/current/revision") was started."
    fi
}

# Make the release that an upgrade is leaving, and its backup, the way back.
# If that upgrade was killed or lost power, the next script does this for it.
keep_way_back() {
    local left=$releases/leaving
    [[ -e $left ]] || return 0
    if [[ $left -ef $releases/current ]]; then
        rm -f "$during_upgrade"
    elif [[ -e $releases/previous ]] && { [[ ! -e $left/stayed-up ]] || is_installed "$(<"$left/revision")"; }; then
        # Going back to a release that never stayed up, or to the same code, would help nobody.
        say "The way back still leads to $(<"$releases/previous/revision"), and to the last backup made of it."
        if [[ -e $during_upgrade ]]; then
            mv "$during_upgrade" "$repeated_upgrade"
            say "That backup lacks all play since. The chips as they were just now are in $repeated_upgrade"
        fi
    else
        [[ ! -e $during_upgrade ]] || mv "$during_upgrade" "$before_upgrade"
        link previous "$(realpath "$left")"
    fi
    rm "$left"
}

service_property() {
    systemctl show --value --property="$1" blackjack-bot
}

# Whether the bot is up, and systemd has not had to start it again.
is_steady() {
    [[ $(service_property ActiveState) == active && $(service_property NRestarts) == 0 ]]
}

# The bot dates this file before it takes its first press; see bot/host/health.py.
has_connected() {
    [[ -e $database.heartbeat && $(stat -c %Y "$database.heartbeat") != 0 ]]
}

# Succeeds once the current release has connected to Discord and stayed up. It needs $database.
start_and_watch() {
    local megabytes=0 waited
    [[ ! -e $database ]] || megabytes=$(($(stat -c %s "$database") / 1000000))
    systemctl stop blackjack-bot
    systemctl reset-failed blackjack-bot 2>/dev/null || true
    # Without its count of logins, the bot does not wait for its turn after a run of crashes.
    rm -f "$database.heartbeat" "$database.logins"
    systemctl start blackjack-bot || return
    # A migration gets a second more for each megabyte.
    for ((waited = 0; waited < connect_seconds + megabytes; waited++)); do
        if has_connected || ! is_steady; then
            break
        fi
        sleep 1
    done
    has_connected || return
    for ((waited = 0; waited < steady_seconds; waited++)); do
        is_steady || return
        sleep 1
    done
    is_steady && touch "$releases/current/stayed-up"
}

remove_unused_releases() {
    local each
    for each in "$releases"/release-*; do
        [[ $each -ef $releases/current || $each -ef $releases/previous || $each -ef $releases/leaving ]] ||
            rm -rf "$each"
    done
}

begin() {
    [[ $EUID == 0 ]] || fail "Run this with sudo."
    [[ -d /run/systemd/system ]] || fail "This machine does not run systemd. See docs/other-hosts.md."
    mkdir -p "$releases"
    exec 9<"$releases"
    flock --nonblock 9 || fail "Another of the scripts in $checkout/deploy is running."
    trap remove_unused_releases EXIT
}
