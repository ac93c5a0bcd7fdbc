"""The ledger, for one member or for the whole server."""

from collections.abc import Mapping
from typing import Any

from bot.casino.admin.statements import Bar, Filter, ServerStatement, Statement
from bot.model.pages import Page
from bot.screens import words
from bot.screens.admin.log_post import bar_end
from bot.screens.language import Language, later
from bot.screens.screen import Action, Screen, dotted, lines, page_buttons
from bot.store.encoding import round_name
from bot.store.ledger import Entry, Kind, Movement

WHOLE_SERVER = 0
"""In a button's id, in place of a member."""
FILTER_TEXT = {
    Filter.GIFT: later("Gifts"),
    # Translators: Chips that moderators have handed out.
    Filter.GRANT: later("Grants"),
    # Translators: Chips that moderators have taken away.
    Filter.TAKE: later("Takes"),
    Filter.IMPORT: later("Imports"),
    Filter.RESET: later("Resets"),
    Filter.START: later("Starting chips"),
    Filter.DAILY: later("Daily chips"),
    Filter.DRILL: later("Earned in the drill"),
    Filter.ROUND: later("Bets and payouts"),
    Filter.TOURNAMENT: later("Buy-ins and prizes"),
    Filter.DUEL: later("Duels"),
}
_KINDS = {
    "start": later("Starting chips"),
    "daily": later("Daily chips"),
    "drill": later("Earned in the drill"),
    "bet": later("Bet placed"),
    "double": later("Bet doubled"),
    "split": later("Pair split"),
    "insure": later("Insurance taken"),
    # Translators: A line of the ledger, for what a player got back at the end of a round.
    "payout": later("Paid out"),
    "refund": later("Stake returned"),
    "gift": later("Gift from {name}"),
    "grant": later("Granted by {name}"),
    "take": later("Taken by {name}"),
    "import": later("Imported by {name}"),
    "reset": later("Reset by {name}"),
    "buy_in": later("Tournament buy-in"),
    "buy_in_back": later("Buy-in returned"),
    "prize": later("Tournament prize"),
    "duel_stake": later("Staked in a duel against {name}"),
    "duel_stake_back": later("Returned from a duel against {name}"),
    "duel_won": later("Both stakes of a duel against {name}"),
    "house_prize": later("Added to a pool by the house"),
    "stack": later("Tournament chips"),
}


def of_member(lang: Language, statement: Statement, names: Mapping[int, str]) -> Screen:
    wallet, page = statement.wallet, statement.page
    name = words.named(lang, (wallet and wallet.name) or names.get(statement.user))
    bar = _bar(lang, statement.bar, names) if statement.bar else None
    if wallet is None:
        return Screen(
            lines(lang.say("{name} has no wallet here yet, so there is nothing to show.", name=name), bar)
        )
    title = lang.say("{name} has {chips}", name=name, chips=lang.chips(wallet.balance))
    entries = [_entry(lang, each, f"**{lang.signed(each.amount)}**", names) for each in page.rows]
    return _page(lang, lines(f"### {title}", bar), entries, page, statement.user, statement.only)


def of_server(lang: Language, statement: ServerStatement, names: Mapping[int, str]) -> Screen:
    page, only = statement
    entries = [_entry(lang, each.entry, _movement(lang, each, names), names) for each in page.rows]
    return _page(lang, "### " + lang.say("This server's ledger"), entries, page, WHOLE_SERVER, only)


def _page(
    lang: Language, heading: str, entries: list[str], page: Page[Any], user: int, only: Filter | None
) -> Screen:
    place = lang.say("Page {page}, newest first", page=lang.number(page.number + 1)) if entries else None
    text = lines(heading, *entries or [lang.say("There is nothing to show.")])
    buttons = page_buttons(lang, page, Action.LEDGER, user, only or "")
    if only:
        return Screen(text, buttons, footer=dotted(lang.say(FILTER_TEXT[only]), place))
    left_out = lang.say("Choose a kind to see bets, prizes or free chips.") if user == WHOLE_SERVER else None
    return Screen(text, buttons, footer=dotted(place, left_out))


def _bar(lang: Language, bar: Bar, names: Mapping[int, str]) -> str:
    actor, reason = bar.memo or (None, None)
    by = lang.say("Barred by {name}", name=words.named(lang, names.get(actor or 0)))
    return lines(f"🚫 {by}", _reason(lang, reason), bar_end(lang, bar.until), "")


def _movement(lang: Language, movement: Movement, names: Mapping[int, str]) -> str:
    if movement.entry.kind in (Kind.IMPORT, Kind.RESET) and movement.rows > 1:
        return lang.plural("**{count} wallet**", "**{count} wallets**", movement.rows)
    name = words.named(lang, movement.name or names.get(movement.user or 0))
    return f"{name} {lang.signed(movement.entry.amount)}"


def _entry(lang: Language, entry: Entry, amount: str, names: Mapping[int, str]) -> str:
    return lines(
        dotted(amount, _cause(lang, entry, names)),
        _reason(lang, entry.reason),
        dotted(words.moment(entry.at), f"`{round_name(entry.round)}`" if entry.round else None),
    )


def _reason(lang: Language, typed: str | None) -> str | None:
    reason = words.literal(typed or "")
    return lang.say("“{text}”", text=reason) if reason else None


def _cause(lang: Language, entry: Entry, names: Mapping[int, str]) -> str:
    if entry.kind is Kind.GIFT and entry.amount < 0:
        return lang.say("Gift to {name}", name=words.named(lang, entry.subject_name))
    # With no actor, it was the host or someone who has since deleted their data.
    if entry.kind is Kind.IMPORT and not entry.actor:
        # Translators: A line of the ledger, for a balance that was set from a file.
        return lang.say("Imported")
    actor = entry.actor_name or (names.get(entry.actor) if entry.actor else None)
    return lang.say(_KINDS[entry.kind.value], name=words.named(lang, actor))
