import json

import pytest

from bot.model.refusals import BadSymbol, SymbolIsNumber
from bot.model.settings import Settings, in_force
from bot.model.symbols import read_symbol

EMOJI = [
    "🪙",
    "❤️",
    "👍🏽",
    "🏴‍☠️",
    "👨‍👩‍👧‍👦",
    "🇧🇷",
    "<:gold_coin:910000000000000011>",
    "<a:spin:910000000000000011>",
]
ACTIVE = ["@here", "<@910000000000000011>", "a.gg", "**", "_", "`", "||", "#", "-", "\\", "*️⃣", ":gem:", "{x}"]
MISLEADING = ["", " ", "000", "k9", "²", "⁵", "\u3164", "\u2800", "\u2067", "\u202e", "﷼", "a\nb", "\u200d"]


@pytest.mark.parametrize("symbol", [*EMOJI, "$", "R$", "€", "kr", "gold", "円", "руб"])
def test_an_emoji_or_a_short_sign_is_taken(symbol):
    assert read_symbol(f" {symbol} ") == symbol


@pytest.mark.parametrize("typed", [*ACTIVE, *MISLEADING, "🪙🪙", "dollars", "<:a:1>", EMOJI[-1] + "@here"])
def test_anything_else_is_refused(typed):
    with pytest.raises(BadSymbol):
        read_symbol(typed)


@pytest.mark.parametrize("symbol", ["k", "K", "M", "b", "kk", "Ｍ", "К", "万"])
def test_a_multiplier_is_refused_and_a_stored_one_has_no_effect(symbol):
    with pytest.raises(SymbolIsNumber):
        read_symbol(symbol)
    assert in_force(Settings(), json.dumps({"symbol": symbol, "gifts": False})) == Settings(gifts=False)
