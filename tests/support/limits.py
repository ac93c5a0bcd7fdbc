"""Discord's limits on a message and a form, and ours on a code block."""

import unicodedata

from bot.chat.payloads import message
from bot.screens.screen import Form


def columns(line):
    """On a phone, where a Japanese character takes two and a variation selector none."""
    shown = (char for char in line if unicodedata.category(char) not in ("Mn", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in shown)


def length(text):
    """Some of Discord's limits count an emoji as two."""
    return len((text or "").encode("utf-16-le")) // 2


def broken_limits(shown):
    limits = _of_form(shown) if isinstance(shown, Form) else _of_screen(shown)
    return [name for name, broken in limits.items() if broken]


def _of_screen(screen):
    sent = message(screen).json
    rows = [row["components"] for row in sent["components"]]
    buttons = [each for row in rows for each in row if "options" not in each]
    options = [option for row in rows for each in row for option in each.get("options", ())]
    footer = sent["embeds"][0].get("footer", {}).get("text", "")
    code = "".join(screen.text.split("```")[1::2])
    return {
        "the text's length": not 0 < len(screen.text) <= 4096,
        "the footer's length": length(footer) > 2048 or len(screen.text + footer) > 6000,
        "a code block's width": any(columns(line) > 28 for line in code.splitlines()),
        "the rows of buttons": len(rows) > 5 or any(not 0 < len(row) <= 5 for row in rows),
        "a button's length": any(
            not 0 < length(button["label"]) <= 80 or len(button["custom_id"]) > 100 for button in buttons
        ),
        "distinct button ids": len({button["custom_id"] for button in buttons}) < len(buttons),
        "a menu's length": bool(screen.menu) and not 0 < len(options) <= 25,
        "an option's length": any(
            not 0 < length(each["label"]) <= 100 or length(each.get("description")) > 100 for each in options
        ),
        "a picture's description": bool(screen.file) and length(screen.file.alt_text) > 1024,
    }


def _of_form(form):
    return {
        "a form's title": length(form.title) > 45,
        "a field's label": any(length(field.label) > 45 for field in form.fields),
        "a field's help": any(
            max(length(field.placeholder), length(field.description)) > 100 for field in form.fields
        ),
    }
