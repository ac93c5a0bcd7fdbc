"""What moderators see."""

from collections.abc import Mapping

from bot.casino.admin.moderation import Adjustment, Change, Statement
from bot.model.request import Person
from bot.screens import options, words
from bot.screens.language import ENGLISH
from bot.screens.play import guide
from bot.screens.screen import Action, Screen, lines, page_buttons
from bot.store.encoding import round_name
from bot.store.ledger import Entry, Kind

_KINDS = {Kind.START: "starting chips", Kind.INSURE: "insurance", Kind.REFUND: "stake returned"}


def rules(change: Change, edge_before: float | None, edge_after: float | None) -> Screen:
    changed = change.before.rules != change.after.rules
    edge = None
    if edge_before is not None and edge_after is not None:
        was = f"{guide.percent(edge_before)} → " if changed else ""
        edge = f"\nHouse edge: {was}**{guide.percent(edge_after)}**"
    heading = "**Rules changed.** Open rounds keep the old ones." if changed else "**House rules**"
    return Screen(lines(heading, options.rules_in_full(ENGLISH, change.after.rules), edge))


def settings(change: Change) -> Screen:
    now = change.after
    role = f"<@&{now.moderator_role}>" if now.moderator_role else "none"
    newly_named = now.moderator_role not in (0, change.before.moderator_role)
    text = lines(
        "**Settings changed**" if now != change.before else "**Settings**",
        f"- Bets from {words.chips(now.min_bet)} to {words.chips(now.max_bet)}",
        f"- Starting chips: {words.chips(now.starting_chips)}",
        f"- Daily chips: {words.chips(now.daily_chips)}",
        f"- Gifts: {words.on_off(now.gifts)}",
        f"- Hints: {words.on_off(now.hints)}",
        f"- Suits: {'letters' if now.suit_letters else 'symbols'}",
        f"- Moderator role: {role}",
        "\nTo let that role see `/casino`, allow it under Server Settings → Integrations."
        if newly_named
        else None,
    )
    return Screen(text)


def channels(change: Change) -> Screen:
    if listed := change.after.channels:
        return Screen(f"Rounds may start only in {words.channel_list(listed)}, and in their threads.")
    return Screen("Rounds may start in any channel.")


def adjustment(done: Adjustment) -> Screen:
    amount, name = words.in_chips(abs(done.amount)), words.named(ENGLISH, done.member.name)
    what = f"Granted {amount} to {name}" if done.amount > 0 else f"Took {amount} from {name}"
    return Screen(f"{what}, who now has **{words.chips(done.balance)}**.")


def bar(member: Person, barred: bool) -> Screen:
    name = words.named(ENGLISH, member.name)
    if barred:
        return Screen(f"{name} is barred from betting here. They can finish an open hand.")
    return Screen(f"{name} is not barred now. A break of their own, if any, still holds.")


def ledger(statement: Statement, names: Mapping[int, str]) -> Screen:
    wallet, page = statement.wallet, statement.page
    name = words.named(ENGLISH, (wallet and wallet.name) or names.get(statement.user))
    if wallet is None:
        return Screen(f"{name} has no wallet here yet, so no movements.")
    return Screen(
        text=lines(
            f"{name} has {words.in_chips(wallet.balance)}", *(_entry(each, names) for each in page.rows)
        ),
        rows=page_buttons(ENGLISH, page, Action.LEDGER, statement.user),
        footer=f"Page {page.number + 1:,}, newest first",
    )


def _entry(entry: Entry, names: Mapping[int, str]) -> str:
    what = _KINDS.get(entry.kind, entry.kind.value)
    if entry.round:
        what += f" in `{round_name(entry.round)}`"
    elif entry.kind is Kind.GIFT and entry.amount < 0:
        what += f" to {words.named(ENGLISH, entry.subject_name)}"
    elif entry.actor:
        by = "from" if entry.kind is Kind.GIFT else "by"
        what += f" {by} {words.named(ENGLISH, entry.actor_name or names.get(entry.actor))}"
    reason = f": {words.literal(entry.reason)}" if entry.reason else ""
    return f"- **{words.signed(entry.amount)}** {what}{reason} · {words.moment(entry.at)}"
