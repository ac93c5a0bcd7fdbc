#!/usr/bin/env bash
# Pull, install the pinned versions, check, back up and restart. The bot plays on until the backup.
# If the new release does not start, the old one comes back.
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

keep_way_back
old=$(realpath "$releases/current")

go_back() {
    systemctl stop blackjack-bot
    # Once it has connected, players may have moved chips and seen secrets, so its database has to stay.
    if [[ -e $during_upgrade ]] && ! has_connected; then
        "$release/bin/python" "$checkout/deploy/put_back.py" "$during_upgrade" "$database" || true
    fi
    if [[ -e $database ]] && ! can_use_database "$old"; then
        keep_way_back
        systemctl start blackjack-bot
        fail "The new release did not stay up, and the old one cannot use the database as it is now. $see_log" \
            $'\n'"To go back, losing any play since the upgrade: sudo $checkout/deploy/rollback.sh --restore"
    fi
    switch_back_to "$old"
    rm -f "$releases/leaving" "$during_upgrade"
    if ! start_and_watch; then
        local further=
        [[ ! -e $releases/previous ]] ||
            further=$'\n'"To go back to $(<"$releases/previous/revision"): sudo $checkout/deploy/rollback.sh"
        fail "The new release did not start, and now the old one does not either. $see_log$further"
    fi
    fail "The new release did not start, so $(<"$old/revision") is running again, and no play was lost. $see_log"
}

# Not `health`, which a release that connects and crashes passes between its crashes.
! is_steady || touch "$old/stayed-up"
if is_installed "$(revision)" && [[ ${PYTHON:-$(python_in_use)} == "$(python_in_use)" ]]; then
    if [[ -e $old/stayed-up ]] && bot "$old" health &>/dev/null; then
        echo "$(revision) is installed already."
        exit
    fi
    echo "$(revision) is installed but is not running, so it is installed afresh."
fi

build_release
bot "$release" check || fail "The new release fails its check, so nothing was changed."
database=$(database_of "$release")
install -D -m 755 "$checkout/deploy/blackjack-bot" "$command"

ignore_interruptions
# Stopped first, so that the backup has the very last press.
systemctl stop blackjack-bot
rm -f "$during_upgrade"
# Books that do not balance fail the command but leave a backup, and the upgrade may be their cure.
if [[ -e $database ]] && ! bot "$release" backup "$during_upgrade" >/dev/null && [[ ! -e $during_upgrade ]]; then
    systemctl start blackjack-bot
    fail "There is no backup, so there was no upgrade. The old release is running again."
fi

say "Starting the new release, and watching that it connects and stays up."
{ link leaving "$old" && switch_to "$release" && start_and_watch; } || go_back
keep_way_back
say "Upgraded from $(<"$old/revision") to $(revision). The way back: sudo $checkout/deploy/rollback.sh"
