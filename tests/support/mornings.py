"""The morning post without Discord."""

from bot.casino.players import mornings, news
from tests.support.club import SERVER


def send_post(club, server=SERVER):
    """What the painter does. Returns the news, if there was a post."""
    if (due := club.work(mornings.due, server)) is None:
        return None
    calendar, day, wanted = due
    told = club.work(news.of_morning, calendar, day) if wanted else None
    club.work(mornings.done, calendar, day, wanted)
    return told
