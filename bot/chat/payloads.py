"""A screen as Discord's JSON.

It is written out here because discord.py's views, buttons and embeds cost more to build than the move
itself. With no view object, nothing is kept for a message and nothing times out.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.screens.screen import Button, Field, File, Form, Menu, Screen, emoji_as_names

PRIVATE_FLAG = 1 << 6
_ROW, _BUTTON, _MENU, _TEXT_INPUT, _LABEL = 1, 2, 3, 4, 18


class Payload(NamedTuple):
    json: dict[str, Any]
    file: File | None = None


def message(screen: Screen, *, private: bool = False) -> Payload:
    embed: dict[str, Any] = {"description": screen.text, "color": screen.tone.value}
    body: dict[str, Any] = {
        "embeds": [embed],
        "components": _rows(screen),
        "allowed_mentions": {"parse": []},
    }
    if screen.menu:
        body["components"].insert(0, {"type": _ROW, "components": [_menu(screen.menu)]})
    if private:
        body["flags"] = PRIVATE_FLAG
    if screen.footer:
        embed["footer"] = {"text": emoji_as_names(screen.footer)}
    if file := screen.file:
        body["attachments"] = [
            {"id": 0, "filename": file.name} | ({"description": file.alt_text} if file.alt_text else {})
        ]
        if file.embedded:
            embed["image"] = {"url": f"attachment://{file.name}"}
    return Payload(body, file)


def post(screen: Screen, nonce: str) -> Payload:
    """A message that answers nobody. Discord takes a repeat of the nonce for the same message."""
    payload = _ping(screen) if screen.pings else message(screen)
    payload.json.update(nonce=nonce, enforce_nonce=True)
    return payload


def _ping(screen: Screen) -> Payload:
    """Plain text, since only that shows in a notification."""
    mentions = " ".join(f"<@{user}>" for user in screen.pings)
    return Payload(
        {
            "content": f"{screen.text}\n{mentions}",
            "components": _rows(screen),
            "allowed_mentions": {"parse": [], "users": list(map(str, screen.pings))},
        }
    )


def _rows(screen: Screen) -> list[dict[str, Any]]:
    return [{"type": _ROW, "components": list(map(_button, row))} for row in screen.rows]


def is_outdated(posted: dict[str, Any], payload: Payload) -> bool:
    """Whether the message that Discord returned for a post says something else."""
    if "embeds" not in payload.json:
        return False
    wanted = payload.json["embeds"][0]["description"].strip()
    return any(embed.get("description", "").strip() != wanted for embed in posted.get("embeds", ())[:1])


def with_nonce(payload: Payload, nonce: str) -> Payload:
    return payload._replace(json=payload.json | {"nonce": nonce})


def as_edit(payload: Payload) -> Payload:
    """Of a post."""
    kept = {key: value for key, value in payload.json.items() if key not in ("nonce", "enforce_nonce")}
    return payload._replace(json=kept)


def modal(form: Form) -> Payload:
    return Payload({"title": form.title, "custom_id": form.id, "components": list(map(_field, form.fields))})


def typed_fields(part: Any) -> Iterator[tuple[str, str]]:
    """What was typed into a form, however Discord has nested it."""
    if "value" in part:
        yield part["custom_id"], part["value"] or ""
    for inner in part.get("components") or filter(None, [part.get("component")]):
        yield from typed_fields(inner)


def _field(field: Field) -> dict[str, Any]:
    box = {"type": _TEXT_INPUT, "style": 1, "custom_id": field.name, "max_length": field.max_length}
    box |= {"required": field.required} | ({"placeholder": field.placeholder} if field.placeholder else {})
    label = {"type": _LABEL, "label": field.label, "component": box}
    return label | ({"description": field.description} if field.description else {})


def _menu(menu: Menu) -> dict[str, Any]:
    options = [
        {"label": each.label, "value": each.value, "default": each.chosen}
        | ({"description": each.description} if each.description else {})
        for each in menu.options
    ]
    return {
        "type": _MENU,
        "custom_id": menu.id,
        "placeholder": menu.placeholder,
        "options": options,
        "max_values": menu.most,
    }


def _button(button: Button) -> dict[str, Any]:
    label, custom_id, style, live = button
    return {
        "type": _BUTTON,
        "style": int(style),
        "label": emoji_as_names(label),
        "custom_id": custom_id,
        "disabled": not live,
    }
