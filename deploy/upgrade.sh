#!/usr/bin/env bash
# Pull, install the pinned versions, check, back up and restart. The bot plays on until the backup.
source "$(dirname "$0")/common.sh"

[[ $# == 0 || $* == --no-pull ]] || fail "Usage: sudo $0 [--no-pull]"
[[ -e $releases/current ]] || fail "The service is not installed. Run: sudo $checkout/deploy/install.sh"
begin

if [[ $# == 0 ]]; then
    git_as_owner pull --ff-only --quiet ||
        fail "git pull failed, and nothing was changed. To install the checkout as it is, add --no-pull."
    # The new release knows best how to install itself.
    exec "$checkout/deploy/upgrade.sh" --no-pull
fi

old=$(realpath "$releases/current")
wanted=$(revision)
if [[ $wanted == "$(<"$old/revision")" && $wanted != unknown && $wanted != *-dirty ]]; then
    echo "$wanted is installed already."
    exit
fi

build_release
bot "$release" check || fail "The new release fails its check, so nothing was changed."

if systemctl is-active --quiet blackjack-bot; then
    touch "$old/stayed-up"
fi

# Stopped first, so that the backup has the very last press.
systemctl stop blackjack-bot
if [[ -e $releases/previous && ! -e $old/stayed-up ]]; then
    bot "$release" backup "$state/after-failed-upgrade.db.gz" || fail "There is no backup, so there was no upgrade."
    echo "The last upgrade never stayed up, so the way back is still the release and the backup before it."
elif bot "$old" backup "$before_upgrade"; then
    link previous "$old"
else
    systemctl start blackjack-bot
    fail "There is no backup, so there was no upgrade. The old release is running again."
fi

switch_to "$release"
way_back="The way back: sudo $checkout/deploy/rollback.sh"
start_and_watch || fail "The new release did not stay up; see sudo journalctl -u blackjack-bot. $way_back"
echo "Upgraded from $(<"$old/revision") to $wanted. $way_back"
