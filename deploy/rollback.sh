#!/usr/bin/env bash
# Go back to the release before the last upgrade. With --restore, go back to its database too.
source "$(dirname "$0")/common.sh"

[[ $# == 0 || $* == --restore ]] || fail "Usage: sudo $0 [--restore]"
begin
keep_way_back
[[ -e $releases/previous ]] || fail "There is no earlier release to go back to."
old=$(realpath "$releases/previous")
database=$(database_of "$old") || fail "The earlier release cannot read $config, so nothing was changed."

if [[ $# == 0 ]]; then
    can_use_database "$old" ||
        fail "The earlier release cannot use this database, so nothing was changed." \
            "Add --restore to go back to $before_upgrade, which loses all play since the upgrade."
elif [[ ! -e $before_upgrade ]]; then
    fail "$before_upgrade is gone, so nothing was changed. The bot keeps it for 30 days."
fi

ignore_interruptions
systemctl stop blackjack-bot
if [[ $# != 0 ]]; then
    # Books that were wrong before the upgrade must not bar the way back.
    # The report is held, since a restore that could not print it would look like one that failed.
    if ! report=$(bot "$old" restore --despite-books "$before_upgrade" 2>&1); then
        systemctl start blackjack-bot
        fail "$report"$'\n'"The backup was not restored, so the release was not changed."
    fi
    say "$report"
fi

switch_back_to "$old"
rm "$releases/previous"
start_and_watch || fail "The bot did not start. $see_log" \
    $'\n'"To return to the newer code: sudo $checkout/deploy/upgrade.sh --no-pull"
say "Back on $(<"$old/revision")."
