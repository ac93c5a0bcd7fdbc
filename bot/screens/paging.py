"""Buttons that turn pages. All that they need is in their ids, so they outlast a restart."""

from typing import Any

from bot.casino.pages import Page
from bot.screens.screen import Action, Button, Rows, button_id


def page_buttons(page: Page[Any], action: Action, *arguments: int | str) -> Rows:
    if not (page.number or page.more):
        return ()
    back = Button("Previous", button_id(action, *arguments, page.number - 1), live=page.number > 0)
    return [[back, Button("Next", button_id(action, *arguments, page.number + 1), live=page.more)]]
