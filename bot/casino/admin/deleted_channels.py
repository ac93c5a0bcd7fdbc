"""Taking a deleted channel out of a server's settings."""

from collections.abc import Collection
from math import inf

from bot.casino import mod_log
from bot.casino.admin.moderation import store_settings
from bot.casino.transaction import Subject, Transaction
from bot.store import log_posts
from bot.store.log_posts import Event, LogChannel


def named(tx: Transaction, server: int) -> set[int]:
    """The channels that the settings name."""
    settings = tx.settings(server)
    return {*settings.channels, settings.log_channel} - {0}


def forget(tx: Transaction, server: int, deleted: Collection[int]) -> None:
    """A list that this empties opens no other channel to play: that is for a moderator to decide."""
    settings = tx.settings(server)
    if settings.log_channel in deleted:
        store_settings(tx, server, {"log_channel": 0})
    log = tx.settings(server).log_channel
    for channel in deleted:
        if log:
            log_posts.redirect(tx.db, LogChannel(server, channel), log)
            tx.show(Subject.LOG, server)
        else:
            log_posts.discard(tx.db, LogChannel(server, channel), inf)

    left = [channel for channel in settings.channels if channel not in deleted]
    if lost := len(settings.channels) - len(left):
        limits = [each for each in settings.channel_limits if each.channel in left]
        store_settings(tx, server, {"channels": left, "channel_limits": limits, "channels_deleted": not left})
        mod_log.notify(tx, server, Event.CHANNELS_DELETED, {"deleted": lost, "left": len(left)})
