"""Drawing answers through the real screens, so that a crash or an overflow there shows."""

from functools import cache

from bot.casino import bank, hints, moderation, proofs, standings, tables, transfers
from bot.casino.refusals import Refusal
from bot.coach.grading import worth
from bot.coach.solver import solve
from bot.coach.table import Variant
from bot.screens import bank as bank_screens
from bot.screens import coach, proof, refusals, table
from bot.screens import moderation as moderation_screens
from bot.screens import standings as standings_screens
from bot.screens import transfers as transfers_screens
from bot.store.rankings import Ranking
from tests.simulation.model.verdicts import Mismatch

solved = cache(solve)

_TAKES_NO_COLUMN = "\N{VARIATION SELECTOR-15}"

# Rounds are drawn in `model.views`, which also knows what they should show.
_SCREENS = {
    bank.balance: bank_screens.balance,
    bank.claim_daily: bank_screens.daily_claimed,
    bank.give: bank_screens.gift,
    proofs.prove: lambda shown: proof.proof(shown, attach=True),
    tables.again: lambda answer: table.joined(answer[0], 0),
    moderation.configure: moderation_screens.settings,
    moderation.set_channels: moderation_screens.channels,
    moderation.grant: moderation_screens.adjustment,
    moderation.take: moderation_screens.adjustment,
    transfers.preview_reset: transfers_screens.ask_to_reset,
    transfers.apply_import: transfers_screens.replaced,
    transfers.reset: transfers_screens.replaced,
}


def draw(use_case, answer):
    if isinstance(answer, Refusal):
        check_limits(refusals.refusal(answer))
    elif isinstance(answer, hints.Question):
        check_limits(coach.hint(answer, worth(solved(Variant.of(answer.rules)), answer.spot)))
    elif use_case in _SCREENS:
        check_limits(_SCREENS[use_case](answer))


def draw_lists(desk, visit):
    """The screens that only read. The visit is a manager's."""
    user = visit.person.user
    check_limits(standings_screens.stats(standings.standing(desk, visit, visit.person)))
    check_limits(standings_screens.history(standings.history(desk, visit)))
    check_limits(moderation_screens.ledger(moderation.statement(desk, visit, user), {}))
    for by in Ranking:
        check_limits(standings_screens.top(standings.top(desk, visit, by), {}))


def check_limits(screen):
    buttons = [button for row in screen.rows for button in row]
    code = "".join(screen.text.split("```")[1::2]).replace(_TAKES_NO_COLUMN, "")
    broken = {
        "the text's length": not 0 < len(screen.text) <= 4096,
        "a code block's width": any(len(line) > 28 for line in code.splitlines()),
        "the buttons in a row": any(len(row) > 5 for row in screen.rows),
        "a button's length": any(len(button.label) > 80 or len(button.id) > 100 for button in buttons),
        "distinct button ids": len({button.id for button in buttons}) < len(buttons),
    }
    if any(broken.values()):
        raise Mismatch(f"a screen breaks a limit on {max(broken, key=broken.get)}: {screen!r}")
