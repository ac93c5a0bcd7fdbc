"""The ledger, for one member or for the whole server."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.casino.admin.statements import Filter, ServerStatement, Statement
from bot.model.pages import Page
from bot.screens import words
from bot.screens.admin import bar_list
from bot.screens.language import Language, later
from bot.screens.screen import Action, Screen, dotted, lines, page_buttons
from bot.store.encoding import round_name
from bot.store.ledger import REPLACING, Entry, Kind, Movement
from bot.store.partners import Partner

WHOLE_SERVER = 0
"""In a button's id, in place of a member."""
PARTNERS, PARTNERS_ABOVE_GIFTS = 5, 20
"""How many are named, each way. Gifts have no reasons, so their page has room for more."""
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
    "undo": later("Put back by {name}"),
    "buy_in": later("Tournament buy-in"),
    "buy_in_back": later("Buy-in returned"),
    "prize": later("Tournament prize"),
    "duel_stake": later("Staked in a duel against {name}"),
    "duel_stake_back": later("Returned from a duel against {name}"),
    "duel_won": later("Both stakes of a duel against {name}"),
    "house_prize": later("Added to a pool by the house"),
    "stack": later("Tournament chips"),
}


def of_member(lang: Language, statement: Statement) -> Screen:
    wallet, page, name = statement.wallet, statement.page, words.mention(lang, statement.user)
    bar = f"🚫 {bar_list.described(lang, statement.bar)}\n" if statement.bar else None
    if wallet is None:
        return Screen(
            lines(lang.say("{name} has no wallet here yet, so there is nothing to show.", name=name), bar)
        )
    title = lang.say("{name} has {chips}", name=name, chips=lang.chips(wallet.balance))
    most = PARTNERS_ABOVE_GIFTS if statement.only else PARTNERS
    heading = lines(
        f"### {title}",
        bar,
        *_partners(lang, later("In, by gift or duel: **{amount}**"), statement.givers, most),
        *_partners(lang, later("Out, by gift or duel: **{amount}**"), statement.receivers, most),
    )
    entries = [_entry(lang, each, f"**{lang.signed(each.amount)}**") for each in page.rows]
    return _page(lang, heading, entries, page, statement.user, statement.only)


def of_server(lang: Language, statement: ServerStatement) -> Screen:
    page, only = statement
    entries = [_entry(lang, each.entry, _movement(lang, each)) for each in page.rows]
    return _page(lang, "### " + lang.say("This server's ledger"), entries, page, WHOLE_SERVER, only)


def _partners(lang: Language, heading: str, partners: Sequence[Partner], most: int) -> Iterator[str]:
    def total(some: Sequence[Partner]) -> str:
        return lang.amount(sum(each.total for each in some))

    if not partners:
        return
    known = [each for each in partners if each.user]
    yield lang.say(heading, amount=total(partners))
    yield from (f"- {words.mention(lang, user)} · {lang.amount(amount)}" for user, amount in known[:most])
    if others := known[most:]:
        who = lang.plural("{count} other member", "{count} other members", len(others))
        yield f"- {who} · {total(others)}"
    if gone := [each for each in partners if not each.user]:
        who = lang.plural(
            "{count} member who deleted their data", "{count} members who deleted their data", len(gone)
        )
        yield f"- {who} · {total(gone)}"
    yield ""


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


def _movement(lang: Language, movement: Movement) -> str:
    if movement.entry.kind in REPLACING and movement.rows > 1:
        return lang.plural("**{count} wallet**", "**{count} wallets**", movement.rows)
    return f"{words.mention(lang, movement.user)} {lang.signed(movement.entry.amount)}"


def _entry(lang: Language, entry: Entry, amount: str) -> str:
    return lines(
        dotted(amount, _cause(lang, entry)),
        words.reason(lang, entry.reason),
        dotted(words.moment(entry.at), f"`{round_name(entry.round)}`" if entry.round else None),
    )


def _cause(lang: Language, entry: Entry) -> str:
    if entry.kind is Kind.GIFT and entry.amount < 0:
        return lang.say("Gift to {name}", name=words.mention(lang, entry.subject))
    # With no actor, it was the host or someone who has since deleted their data.
    if entry.kind is Kind.IMPORT and not entry.actor:
        # Translators: A line of the ledger, for a balance that was set from a file.
        return lang.say("Imported")
    return lang.say(_KINDS[entry.kind.value], name=words.mention(lang, entry.actor))
