"""Discord's limits on a message and a form, and a phone's on a code block and a row of buttons."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

from PIL import ImageFont

from bot.chat.payloads import message, new_message
from bot.screens.screen import Form, Menu
from tests.loopback.messages import BUTTON, ROW, components

ROW_PIXELS, PADDING, GAP, FONT_PIXELS = 302, 26, 8, 14
"""As in the screenshots of a phone that is 390 pixels wide."""


def columns(line):
    """On a phone, where a Japanese character takes two and a variation selector none."""
    shown = (char for char in line if unicodedata.category(char) not in ("Mn", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in shown)


@cache
def _font():
    (path,) = files("simcord").joinpath("preview/static/fonts").glob("noto-sans-latin-v*.ttf")
    font = ImageFont.truetype(path, 10 * FONT_PIXELS)
    font.set_variation_by_axes([500, 100])  # the weight and the width
    return font


@cache
def _pixels(label):
    """An amount can be of any length, so each counts as a usual one."""
    usual = re.sub(r"\d[\d.,\s]{3,}\d", "500", label)
    widths = (FONT_PIXELS if columns(char) == 2 else _font().getlength(char) / 10 for char in usual)
    return sum(widths) + PADDING


def is_too_wide(row):
    """Whether its last button would drop out of line. Two that are too wide just stand one on the other."""
    return len(row) > 2 and sum(_pixels(button.label) + GAP for button in row) - GAP > ROW_PIXELS


def length(text):
    """Some of Discord's limits count an emoji as two."""
    return len((text or "").encode("utf-16-le")) // 2


def broken_limits(shown):
    limits = _of_form(shown) if isinstance(shown, Form) else _of_screen(shown)
    return [name for name, broken in limits.items() if broken]


def _of_screen(screen):
    parts = list(components(message(screen).json))
    rows = [each["components"] for each in parts if each["type"] == ROW]
    buttons = [each for each in parts if each["type"] == BUTTON]
    options = [option for each in parts for option in each.get("options", ())]
    code = "".join(screen.text.split("```")[1::2])
    return {
        "the text's length": not screen.text or length(screen.text + screen.small_print) > 4000,
        "a ping's length": length(new_message(screen).json.get("content")) > 2000,
        "the number of components": len(parts) > 40,
        "a code block's width": any(columns(line) > 26 for line in code.splitlines()),
        "the rows of buttons": len(rows) > 5 or any(not 0 < len(row) <= 5 for row in rows),
        "a button's length": any(
            not 0 < length(button["label"]) <= 80 or len(button["custom_id"]) > 100 for button in buttons
        ),
        "distinct button ids": len({button["custom_id"] for button in buttons}) < len(buttons),
        "a menu's length": isinstance(screen.menu, Menu) and not 0 < len(options) <= 25,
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
