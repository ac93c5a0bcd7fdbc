#!/usr/bin/env bash
# Install this checkout as a service, taking over the token, settings and chips of `make run`.
source "$(dirname "$0")/common.sh"

[[ $# == 0 ]] || fail "Usage: sudo $0"
begin

# A second run finishes what the first began, and leaves new releases to upgrade.sh.
# adopt.py needs the checkout's own code, though, so that may have to be built just for it.
if [[ -e $releases/current ]] && checkout_is_installed; then
    release=$(realpath "$releases/current")
else
    build_release
fi

id blackjack-bot &>/dev/null ||
    useradd --system --user-group --home-dir "$state" --shell /usr/sbin/nologin blackjack-bot
install -d -m 700 -o blackjack-bot -g blackjack-bot "$state"
install -d -m 750 -g blackjack-bot "$(dirname "$config")"
(cd "$checkout" && "$release/bin/python" deploy/adopt.py "$config" "$state/blackjack.db")

install -m 755 "$checkout/deploy/blackjack-bot" "$command"
[[ ! -e $releases/current ]] || release=$(realpath "$releases/current")
switch_to "$release"
# That the bot is not running yet is no news here.
bot "$release" check | sed '/^warning Bot:/d' ||
    fail "Mend what failed, then run this again. The settings, with the token, are in $config"
database=$(database_of "$release")
systemctl enable --quiet blackjack-bot
start_and_watch || fail "The bot did not start. $see_log"
echo "The bot is running, and starts with the machine. Its log: sudo journalctl -u blackjack-bot"
