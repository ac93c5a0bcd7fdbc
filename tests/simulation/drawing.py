"""Drawing answers through the real screens, so that a crash or an overflow there shows."""

from functools import cache, partial

from bot.casino.admin import imports, moderation, statements
from bot.casino.coaching import hints
from bot.casino.economy import bank, gifts
from bot.casino.play import proofs, tables
from bot.casino.players import standings
from bot.coach.solver import solve
from bot.coach.table import Variant
from bot.model.refusals import Refusal
from bot.screens import refusal_text
from bot.screens.admin import import_preview, ledger_page, moderator, settings_page
from bot.screens.coaching import advice
from bot.screens.economy import wallet
from bot.screens.language import ENGLISH
from bot.screens.play import proof, shared_table
from bot.screens.players import player_stats, results
from bot.store.rankings import Ranking
from tests.simulation.model.verdicts import Mismatch
from tests.support.limits import broken_limits

solved = cache(solve)

# Rounds are drawn in `model.views`, which also knows what they should show.
_SCREENS = {
    bank.balance: wallet.balance,
    bank.claim_daily: wallet.daily_claimed,
    gifts.give: wallet.gift,
    proofs.prove: partial(proof.proof, attach=True),
    tables.again: lambda lang, answer: shared_table.joined(lang, answer[0], 0),
    moderation.configure: settings_page.settings,
    moderation.set_channels: settings_page.channels,
    moderation.grant: moderator.adjustment,
    moderation.take: moderator.adjustment,
    imports.preview_reset: import_preview.ask_to_reset,
    imports.apply_import: import_preview.replaced,
    imports.reset: import_preview.replaced,
}


def draw(use_case, answer):
    if isinstance(answer, Refusal):
        check_limits(refusal_text.refusal(ENGLISH, answer))
    elif isinstance(answer, hints.HintQuestion):
        check_limits(advice.hint(ENGLISH, answer, solved(Variant.of(answer.rules))))
    elif use_case in _SCREENS:
        check_limits(_SCREENS[use_case](ENGLISH, answer))


def draw_lists(tx, request):
    """The screens that only read. The request is a manager's."""
    user = request.person.user
    check_limits(player_stats.stats(ENGLISH, standings.standing(tx, request, request.person)))
    check_limits(results.history(ENGLISH, standings.history(tx, request), {}))
    check_limits(ledger_page.of_member(ENGLISH, statements.of_member(tx, request, user)))
    for by in Ranking:
        check_limits(results.top(ENGLISH, standings.top(tx, request, by)))


def check_limits(screen):
    if broken := broken_limits(screen):
        raise Mismatch(f"a screen breaks a limit on {broken[0]}: {screen!r}")
