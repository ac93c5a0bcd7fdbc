"""A screen in discord.py's terms."""

import io
from typing import Any

import discord

from bot.screens.screen import Rows, Screen


class Buttons(discord.ui.View):
    """Rows of buttons that discord.py sends and then forgets. Presses come back through the router.

    A view that is stopped before it is sent is never stored, so nothing leaks or times out.
    """

    def __init__(self, rows: Rows) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        # Written out, as a `ui.Button` for each would cost more than the move itself.
        return [
            {
                "type": 1,
                "components": [
                    {
                        "type": 2,
                        "style": int(style),
                        "label": label,
                        "custom_id": custom_id,
                        "disabled": not live,
                    }
                    for label, custom_id, style, live in row
                ],
            }
            for row in self._rows
        ]


def for_message(screen: Screen) -> dict[str, Any]:
    """Arguments for sending a screen as a new message."""
    return _payload(screen, "files")


def for_edit(screen: Screen) -> dict[str, Any]:
    return _payload(screen, "attachments")


def _payload(screen: Screen, files: str) -> dict[str, Any]:
    embed = discord.Embed(description=screen.text, colour=screen.tone.value)
    payload: dict[str, Any] = {"embed": embed, "view": Buttons(screen.rows)}
    if screen.footer:
        embed.set_footer(text=screen.footer)
    if file := screen.file:
        payload[files] = [discord.File(io.BytesIO(file.data), file.name)]
        if file.embedded:
            embed.set_image(url=f"attachment://{file.name}")
    return payload
