# What install.sh, upgrade.sh and rollback.sh share. Each release is a virtual environment of its own,
# so a failed install leaves the running one whole, and the way back needs no download.

set -euo pipefail
umask 022

checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
releases=/opt/blackjack-bot
state=/var/lib/blackjack-bot
config=/etc/blackjack-bot/config.toml
before_upgrade=$state/before-upgrade.db.gz

fail() {
    echo "$*" >&2
    exit 1
}

# Run a command of the release in $1 as the service would see it, whatever this shell has set.
bot() (
    cd /
    unset DISCORD_TOKEN "${!BLACKJACK_@}"
    BLACKJACK_CONFIG=$config exec "$1/bin/blackjack-bot" "${@:2}"
)

# Git refuses to work in someone else's checkout, and must leave no file of root's in it.
git_as_owner() {
    runuser -u "$(stat -c %U "$checkout")" -- git -C "$checkout" "$@"
}

revision() {
    git_as_owner describe --always --dirty 2>/dev/null || echo unknown
}

# Installs the checkout into a new folder, named in $release.
build_release() {
    local python=${PYTHON:-/usr/bin/python3}
    "$python" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
        fail "$python must be Python 3.11 or later, with venv (apt install python3-venv). PYTHON names another."
    release=$releases/release-$(date -u +%Y%m%d-%H%M%S)
    echo "Installing $(revision) into $release; this takes a minute."
    "$python" -m venv "$release"
    "$release/bin/python" -m pip install --quiet --disable-pip-version-check --no-cache-dir \
        --constraint "$checkout/constraints.txt" "$checkout" ||
        fail "pip failed, for the reason above. Nothing was changed."
    cp "$checkout/deploy/blackjack-bot.service" "$release/"
    revision >"$release/revision"
}

link() {
    ln -sfn "$2" "$releases/$1.new"
    mv -T "$releases/$1.new" "$releases/$1"
}

switch_to() {
    link current "$1"
    install -m 644 "$1/blackjack-bot.service" /etc/systemd/system/
    systemctl daemon-reload
}

# A bot that cannot start exits within seconds.
start_and_watch() {
    systemctl restart blackjack-bot && sleep 10 && systemctl is-active --quiet blackjack-bot &&
        touch "$releases/current/stayed-up"
}

remove_unused_releases() {
    local each
    for each in "$releases"/release-*; do
        [[ $each -ef $releases/current || $each -ef $releases/previous ]] || rm -rf "$each"
    done
}

begin() {
    [[ $EUID == 0 ]] || fail "Run this with sudo."
    [[ -d /run/systemd/system ]] || fail "This machine does not run systemd. See the Procfile in docs/hosting.md."
    mkdir -p "$releases"
    exec 9<"$releases"
    flock --nonblock 9 || fail "Another install, upgrade or rollback is running."
    trap remove_unused_releases EXIT
}
