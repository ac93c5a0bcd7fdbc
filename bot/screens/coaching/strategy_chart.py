"""The strategy chart."""

from bot.screens.screen import File, Screen


def chart(picture: bytes) -> Screen:
    return Screen("**Best play under this server's rules.** Tap to enlarge.", file=File("chart.png", picture))
