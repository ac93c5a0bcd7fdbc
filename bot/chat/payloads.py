"""A screen as Discord's JSON.

It is written out here because discord.py's views, buttons and embeds cost more to build than the move
itself. With no view object, nothing is kept for a message and nothing times out.
"""

from typing import Any, NamedTuple

from bot.screens.screen import Button, File, Screen

PRIVATE_FLAG = 1 << 6
_ROW, _BUTTON = 1, 2


class Payload(NamedTuple):
    json: dict[str, Any]
    file: File | None = None


def message(screen: Screen, *, private: bool = False) -> Payload:
    embed: dict[str, Any] = {"description": screen.text, "color": screen.tone.value}
    body: dict[str, Any] = {
        "embeds": [embed],
        "components": [{"type": _ROW, "components": list(map(_button, row))} for row in screen.rows],
        "allowed_mentions": {"parse": []},
    }
    if private:
        body["flags"] = PRIVATE_FLAG
    if screen.footer:
        embed["footer"] = {"text": screen.footer}
    if file := screen.file:
        body["attachments"] = [{"id": 0, "filename": file.name}]
        if file.embedded:
            embed["image"] = {"url": f"attachment://{file.name}"}
    return Payload(body, file)


def _button(button: Button) -> dict[str, Any]:
    label, custom_id, style, live = button
    return {
        "type": _BUTTON,
        "style": int(style),
        "label": label,
        "custom_id": custom_id,
        "disabled": not live,
    }
