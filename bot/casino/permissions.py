"""Who may moderate. Each use case checks for itself, whichever way it was reached."""

from bot.casino.transaction import Transaction
from bot.model import refusals
from bot.model.request import Request
from bot.model.settings import Settings


def require_moderator(tx: Transaction, request: Request) -> Settings:
    settings = tx.settings(request.server)
    if not request.moderates(settings):
        raise refusals.NotModerator
    return settings


def require_manager(tx: Transaction, request: Request) -> Settings:
    settings = require_moderator(tx, request)
    if not request.manager:
        raise refusals.NotManager
    return settings
