#!/usr/bin/env bash
# Install this checkout as a service, taking over the token, settings and chips of `make run`.
source "$(dirname "$0")/common.sh"

[[ $# == 0 ]] || fail "Usage: sudo $0"
begin

# A second run finishes what the first began, and leaves new releases to upgrade.sh.
if [[ -e $releases/current ]]; then
    release=$(realpath "$releases/current")
else
    build_release
fi

id blackjack-bot &>/dev/null ||
    useradd --system --user-group --home-dir "$state" --shell /usr/sbin/nologin blackjack-bot
install -d -m 700 -o blackjack-bot -g blackjack-bot "$state"
install -d -m 750 -g blackjack-bot "$(dirname "$config")"
(cd "$checkout" && "$release/bin/python" deploy/adopt.py "$config" "$state/blackjack.db")

install -m 755 "$checkout/deploy/blackjack-bot" /usr/local/bin/
switch_to "$release"
bot "$release" check || fail "Mend what failed (the settings are in $config), then run this again."
systemctl enable --quiet blackjack-bot
start_and_watch || fail "The bot did not stay up. The cause is in: sudo journalctl -u blackjack-bot"
echo "The bot is running, and starts with the machine. Its log: sudo journalctl -u blackjack-bot"
