"""A screen as Discord's JSON, in Components V2. Embeds would not do, as members and moderators can hide them.

It is written out here because discord.py's views cost more to build than the move itself. With no view
object, nothing is kept for a message and nothing times out.
"""

import hashlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.screens.screen import Button, Field, File, Form, MemberMenu, Menu, Screen, emoji_as_names, lines

PRIVATE_FLAG, _V2_FLAG = 1 << 6, 1 << 15
_ROW, _BUTTON, _MENU, _TEXT_INPUT, _USER_MENU = 1, 2, 3, 4, 5
_TEXT, _GALLERY, _FILE, _CONTAINER, _LABEL = 10, 12, 13, 17, 18
_LONGEST_NONCE = 25


class Payload(NamedTuple):
    json: dict[str, Any]
    file: File | None = None


def message(screen: Screen, *, private: bool = False) -> Payload:
    """It pings nobody. The buttons go below the frame, where a phone has more room for them."""
    framed = [_text(screen.text)]
    below: list[dict[str, Any]] = []
    if file := screen.file:
        (framed if file.embedded else below).append(_file(file))
    if screen.footer:
        framed.append(_text(screen.small_print))
    frame = {"type": _CONTAINER, "accent_color": screen.tone.value, "components": framed}
    body = {
        "flags": _V2_FLAG | (PRIVATE_FLAG if private else 0),
        "components": [frame, *below, *_rows(screen)],
        "allowed_mentions": {"parse": []},
    }
    return _with_attachment(body, file)


def new_message(screen: Screen, *, private: bool = False) -> Payload:
    """One that pings is plain text, since only that shows in a notification. An edit gives it its frame."""
    if private or not screen.pings:
        return message(screen, private=private)
    mentions = [f"<@{user}>" for user in screen.pings]
    missing = " ".join(each for each in mentions if each not in screen.text)
    body = {
        "content": lines(screen.text, missing or None, screen.small_print or None),
        "components": _rows(screen),
        "allowed_mentions": {"parse": [], "users": list(map(str, screen.pings))},
    }
    return _with_attachment(body, screen.file)


def post(screen: Screen, *identity: object) -> Payload:
    """A message that answers nobody. For a few minutes, Discord takes posts of one identity for the same."""
    return with_nonce(new_message(screen), *identity)


def with_nonce(payload: Payload, *identity: object) -> Payload:
    nonce = hashlib.sha256(repr(identity).encode()).hexdigest()[:_LONGEST_NONCE]
    return payload._replace(json=payload.json | {"nonce": nonce, "enforce_nonce": True})


def is_outdated(posted: dict[str, Any], payload: Payload) -> bool:
    """Whether the message that Discord returned for a post says something else. A ping is left as it was."""
    wanted = list(_texts(payload.json))
    return bool(wanted) and wanted != list(_texts(posted))


def as_edit(payload: Payload) -> Payload:
    """It replaces all that was there: Discord refuses V2 beside a ping's text or an older release's embed."""
    kept = {key: value for key, value in payload.json.items() if key not in ("nonce", "enforce_nonce")}
    return payload._replace(json={"content": None, "embeds": [], "attachments": []} | kept)


def modal(form: Form) -> Payload:
    return Payload({"title": form.title, "custom_id": form.id, "components": list(map(_field, form.fields))})


def typed_fields(part: Any) -> Iterator[tuple[str, str]]:
    """What was typed into a form, however Discord has nested it."""
    if "value" in part:
        yield part["custom_id"], part["value"] or ""
    for inner in part.get("components") or filter(None, [part.get("component")]):
        yield from typed_fields(inner)


def _text(text: str) -> dict[str, Any]:
    return {"type": _TEXT, "content": text}


def _texts(part: dict[str, Any]) -> Iterator[str]:
    for inner in part.get("components", ()):
        if inner["type"] == _TEXT:
            yield inner["content"].strip()
        yield from _texts(inner)


def _file(file: File) -> dict[str, Any]:
    """An attachment shows only where a component names it."""
    media = {"url": f"attachment://{file.name}"}
    if file.name.endswith(".png"):
        return {"type": _GALLERY, "items": [{"media": media, "description": file.alt_text}]}
    return {"type": _FILE, "file": media}


def _with_attachment(body: dict[str, Any], file: File | None) -> Payload:
    if file:
        body["attachments"] = [{"id": 0, "filename": file.name, "description": file.alt_text}]
    return Payload(body, file)


def _rows(screen: Screen) -> list[dict[str, Any]]:
    rows = [[_menu(screen.menu)]] if screen.menu else []
    rows += [list(map(_button, row)) for row in screen.rows]
    return [{"type": _ROW, "components": row} for row in rows]


def _field(field: Field) -> dict[str, Any]:
    box = {"type": _TEXT_INPUT, "style": 1, "custom_id": field.name, "max_length": field.max_length}
    box |= {"required": field.required} | ({"placeholder": field.placeholder} if field.placeholder else {})
    label = {"type": _LABEL, "label": field.label, "component": box}
    return label | ({"description": field.description} if field.description else {})


def _menu(menu: Menu | MemberMenu) -> dict[str, Any]:
    shared = {"custom_id": menu.id, "placeholder": menu.placeholder, "max_values": menu.most}
    if isinstance(menu, MemberMenu):
        picked = [{"id": str(user), "type": "user"} for user in menu.picked]
        return {"type": _USER_MENU, **shared, "default_values": picked}
    options = [
        {"label": each.label, "value": each.value, "default": each.chosen}
        | ({"description": each.description} if each.description else {})
        for each in menu.options
    ]
    return {"type": _MENU, **shared, "options": options}


def _button(button: Button) -> dict[str, Any]:
    label, custom_id, style, live = button
    return {
        "type": _BUTTON,
        "style": int(style),
        "label": emoji_as_names(label),
        "custom_id": custom_id,
        "disabled": not live,
    }
