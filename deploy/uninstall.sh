#!/usr/bin/env bash
# Remove the service. The chips, the backups and the settings stay, unless --delete-data is given.
source "$(dirname "$0")/common.sh"

[[ $# == 0 || $* == --delete-data ]] || fail "Usage: sudo $0 [--delete-data]"
begin

if [[ -e $units/blackjack-bot.service ]]; then
    systemctl disable --quiet --now blackjack-bot
    systemctl reset-failed blackjack-bot 2>/dev/null || true
fi
rm -rf "$units/blackjack-bot.service" "$command" "$releases"

# Without the lines that install.sh put there, `make run` uses the checkout's own settings again.
if [[ -f $checkout/.env ]]; then
    sed -i --follow-symlinks -e "\\|^BLACKJACK_CONFIG=$config\\s*\$|d" -e '/^# The bot is a service now/d' \
        "$checkout/.env"
fi

if [[ $# == 0 ]]; then
    # The cache may hold a rescued database, and the user stays so that the files keep their owner.
    echo "The service is removed. Its data is still in $state, and its token and settings in $config"
    echo "To carry on with them: sudo $checkout/deploy/install.sh"
    echo "To delete them: sudo $checkout/deploy/uninstall.sh --delete-data"
else
    # A link leads to a folder elsewhere, which may hold more than the bot's files.
    if [[ -L $state ]]; then
        echo "$state is a link, so the data in $(realpath -m "$state") is left for you to delete."
        rm "$state"
    fi
    # A folder that is a mount point can be emptied, but not removed.
    [[ ! -d $state ]] || find "$state/" -mindepth 1 -delete
    rmdir "$state" 2>/dev/null || true
    rm -rf "$cache" "$(dirname "$config")" "$units/blackjack-bot.service.d"
    ! id blackjack-bot &>/dev/null || userdel blackjack-bot
    echo "The service is removed, with its user, its settings and everything in $state."
    echo "A database or backups that you had put elsewhere are still there."
fi
systemctl daemon-reload
