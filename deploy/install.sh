#!/usr/bin/env bash
# Install this checkout as a service, taking over the token, settings and chips of `make run`.
source "$(dirname "$0")/common.sh"

[[ $# == 0 ]] || fail "Usage: sudo $0"
begin

# A second run finishes what the first began, and leaves new releases to upgrade.sh.
# adopt.py needs the checkout's own code, though, so that may have to be built just for it.
if [[ -e $releases/current ]] && is_installed "$(revision)"; then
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
if [[ -e $releases/current ]]; then
    release=$(realpath "$releases/current")
    echo "$(<"$release/revision") stays installed. For newer code or another Python, use deploy/upgrade.sh."
fi
switch_to "$release" || fail "The service could not be installed, for the reason above."
# Before the check: a host who mends its fault and starts the bot by hand expects it back after a reboot.
systemctl enable --quiet blackjack-bot
# That the bot is not running yet is no news here.
bot "$release" check | sed '/^warning Bot:/d' ||
    fail "Mend what failed, then run this again. The settings, with the token, are in $config"
database=$(database_of "$release")
ignore_interruptions
start_and_watch || fail "The bot did not start. $see_log"
echo "The bot is running, and starts with the machine. Its log: sudo journalctl -u blackjack-bot"
