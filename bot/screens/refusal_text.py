"""Each refusal in words: the cause, and what would work."""

from collections.abc import Callable
from string import Formatter
from typing import Any

from bot.engine.chips import CHIP, MAX_BALANCE
from bot.engine.shuffle import MAX_SEED
from bot.model import refusals as no
from bot.model.refusals import Refusal
from bot.screens import words
from bot.screens.economy import wallet
from bot.screens.screen import Screen, Tone

# `{field:style}` puts one of the refusal's values through a function of `_STYLES`.
_WORDING: dict[type[Refusal], str] = {
    # Amounts
    no.Unreadable: "I can't read {typed:quoted} as an amount."
    " Try `50`, `1,000`, `1.5k`, `25%`, `half`, `all` or `max`.",
    no.NotPositive: "The amount must be more than zero. Try a whole number, such as `50`.",
    no.NotWhole: "Only whole chips will do. Try {below:neighbours}.",
    no.UnderMinimum: "That is under the smallest bet here. Bet at least {least:chips}.",
    no.OverMaximum: "That is over the largest bet here. Bet at most {most:chips}, or `max`.",
    no.Unaffordable: "You have only {balance:chips}. {most:at_most}",
    no.OutOfChips: "You have {balance:chips}, and the smallest bet is {least:chips}.\n{daily:daily}",
    no.BadSeed: f"A seed is 1 to {MAX_SEED} plain ASCII letters, digits, spaces or signs, such as `lucky 7`.",
    # Rounds
    no.OnBreak: "You are on a break from betting here until {until:date}. Nothing can shorten it.",
    no.Barred: "A moderator has barred you from betting in this server.",
    no.WrongChannel: "Rounds can't start here. Go to {allowed:channels}.",
    no.UnknownRound: "This server has no such round. `/blackjack history` lists yours, with their ids.",
    no.NoRoundsYet: "You have no round to check yet; `/blackjack bet 50` starts one."
    " Its secret is already made, with this commitment:\n`{commitment}`",
    no.UnfinishedRound: "That round is not over, so its secret stays hidden."
    " Its commitment is:\n`{commitment}`",
    no.NotYourHand: "That is someone else's hand. Start your own with `/blackjack bet 50`.",
    no.PlayedOn: "Your next hand is already dealt, further down. `/blackjack bet` shows it again.",
    no.MoveUnaffordable: "To {move} takes {cost:chips} more, and you have {balance:chips}."
    " Choose another move.",
    no.HintsOff: "Hints are switched off in this server. `/blackjack drill` is there for practice.",
    no.NothingToHint: "You have no decision left in this round.",
    no.CoachAway: "The coach can't work that out just now. Try again in a minute.",
    no.StillWorking: "I am still working on your last picture or file. Try again once it has arrived.",
    # Tables
    no.SeatedAtTable: "You already have a seat at a table: {where:link}\nFinish or leave that round first.",
    no.HandOpen: "You have a hand open: {where:link}\nFinish it first; `/blackjack bet` shows it again.",
    no.NotSeated: "You have no seat at this table."
    " Open one with `/blackjack table 50`, or play alone with `/blackjack bet 50`.",
    no.TableFull: "All {seats} seats are taken. Open another table with `/blackjack table 50`.",
    no.TableDealt: "This table has already dealt. Press Again when it ends, or use `/blackjack table 50`.",
    no.LobbyClosed: "That table closed without dealing. Open another with `/blackjack table 50`.",
    no.LobbyNotShown: "Discord would not show the table, so I closed it and gave your stake back.",
    no.NotTheOpener: "Only {opener:name} can deal early. The table deals by itself soon.",
    no.NotYourTurn: "It is not your turn: {turn:name} is playing.",
    no.InsuranceAnswered: "You have answered. The others are still deciding on insurance.",
    no.CannotInsure: "You could not pay for insurance, so it was declined for you.",
    # Chips
    no.DailySpent: "You have had today's chips. The next are due {due_at:soon}, at midnight UTC.",
    no.DailyOff: "This server has no daily chips.",
    no.GiftsOff: "Gifts are switched off in this server.",
    no.GiftToSelf: "You can't give chips to yourself. Pick another member.",
    no.IsABot: "Bots don't play or hold chips. Pick another member.",
    no.PastBalanceLimit: f"That would pass the limit of {words.in_chips(MAX_BALANCE)} in a wallet."
    " There is room for {room:chips}.",
    no.TakesTooMuch: "They have {balance:chips}. Take at least 1 chip, and no more than they have."
    " Chips on a dealt hand are out of reach until it ends.",
    no.SeatOpen: "You have a seat in an open round. Finish or leave it, then try again.",
    # Moderation and confirmations
    no.NotModerator: "That takes the Manage Server permission, or this server's moderator role.",
    no.NotManager: "That takes the Manage Server permission. The moderator role is not enough.",
    no.LimitsCross: "The smallest bet ({least:chips}) would be above the largest ({most:chips})."
    " Change both at once. Nothing was changed.",
    no.NewcomersCannotBet: "The smallest bet would be {least:chips}, but the starting chips and a daily"
    " come to {first_day:chips}, so a newcomer could not play. Nothing was changed.",
    no.EveryoneModerates: "That role is everyone in the server. Pick a role that only moderators have.",
    no.RoleAndNoRole: "Name a moderator role or clear it, not both. Nothing was changed.",
    no.TooManyChannels: "At most {most} channels can be listed. Remove one first.",
    no.CannotAttach: "That needs a file, and I may not attach files here."
    " Give me the Attach Files permission, or try another channel.",
    no.Expired: "That question has lapsed, and nothing was changed. Run the command again.",
    no.AlreadyDone: "That question has already been answered.",
}

_STYLES: dict[str, Callable[[Any], str]] = {
    "": str,
    "chips": words.in_chips,
    "quoted": words.quoted,
    "name": words.named,
    "date": words.moment,
    "soon": lambda at: words.moment(at, "R"),
    "daily": words.daily_news,
    "channels": words.channel_list,
    "link": words.link,
    "neighbours": lambda below: " or ".join(words.chips(each) for each in (below, below + CHIP) if each),
    "at_most": lambda most: (
        f"Try {words.chips(most)} or less, or `all`." if most else "It takes a whole one."
    ),
}


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return _STYLES[format_spec](value)


def refusal(reason: Refusal) -> Screen:
    rows = wallet.daily_offer(reason.daily) if isinstance(reason, no.OutOfChips) else ()
    return Screen(_Wording().format(_WORDING[type(reason)], **vars(reason)), rows, Tone.NOTICE)
