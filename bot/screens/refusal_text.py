"""Each refusal in words: the cause, and what would work."""

from collections.abc import Mapping

from bot.engine.chips import CHIP, MAX_BALANCE, Chips
from bot.engine.shuffle import MAX_SEED
from bot.model import refusals as no
from bot.model.refusals import Refusal
from bot.screens import steps, words
from bot.screens.admin import calendar_page, settings_page
from bot.screens.economy import wallet
from bot.screens.language import Language, later
from bot.screens.screen import Action, Button, Screen, Style, Tone, button_id, lines
from bot.screens.steps import Step

_WORDING: dict[type[Refusal], str] = {
    # Amounts
    no.NotAnAmount: later(
        "I can't read {typed} as an amount. Try `50`, `1,000`, `1.5k`, `25%`, `half`, `all` or `max`."
    ),
    no.AmbiguousAmount: later(
        "{typed} could mean {smaller} or {larger}. Type the one that you mean in digits alone."
    ),
    no.NotPositive: later("The amount must be more than zero. Try a whole number, such as `50`."),
    # Translators: {above} is the next whole number above what they typed.
    no.NotWhole: later("Only whole chips will do. Try {above}, for example."),
    no.UnderMinimum: later("That is under the smallest bet here. Bet at least {least}."),
    no.OverMaximum: later("That is over the largest bet here. Bet at most {most}, or `max`."),
    no.Unaffordable: later("You have only {balance}. Try a smaller amount, or `all`."),
    no.OutOfChips: later("You have {balance}, and the smallest bet is {least}."),
    no.BadSeed: later(
        "A seed is 1 to {longest} plain ASCII letters, digits, spaces or signs, such as `lucky 7`."
    ),
    # Rounds
    no.OnBreak: later("You are on a break from betting here until {until}. Nothing can shorten it."),
    no.Barred: later("A moderator has barred you from betting, claiming and giving chips here."),
    no.BarredUntil: later(
        "A moderator has barred you from betting, claiming and giving chips here until {until}."
    ),
    no.TooFewForChannel: later(
        "Bets in this channel start at {least}, and you have {balance}. Try another channel."
    ),
    no.WrongChannel: later("Rounds can't start here. Go to {allowed}."),
    no.UnknownRound: later(
        "This server has no such round. `/blackjack history` lists yours, with their ids."
    ),
    no.NoRoundsYet: later(
        "You have no round to check yet; `/blackjack bet` starts one."
        " Its secret is already made, with this commitment:\n`{commitment}`"
    ),
    no.Resealed: later(
        "**Nothing was bet.** I have restarted, so your next deal has a new secret. Note its commitment,"
        " and then bet again with a new seed:\n`{commitment}`"
    ),
    no.UnfinishedRound: later(
        "**This round's secret is sealed.** Note its commitment now, and press Verify at the end to check it:"
        "\n`{commitment}`"
    ),
    no.NotYourHand: later("That is someone else's hand. Start your own with `/blackjack bet`."),
    no.PlayedOn: later("Your next hand is already dealt, further down. `/blackjack bet` shows it again."),
    no.MoveUnaffordable: later("That move takes {cost} more, and you have {balance}. Choose another move."),
    no.HintsOff: later("Hints are switched off in this server. `/blackjack drill` is there for practice."),
    no.NothingToDecide: later("You have no decision left in this round."),
    no.CoachAway: later("The coach can't work that out just now. Try again in a minute."),
    no.StillWorking: later("I am still working on your last picture or file. Try again once it has arrived."),
    # Tables
    no.SeatedAtTable: later("You already have a seat at a table: {where}\nFinish or leave that round first."),
    no.HandOpen: later("You have a hand open: {where}\nFinish it first; `/blackjack bet` shows it again."),
    no.NotSeated: later(
        "You have no seat at this table."
        " Open one with `/blackjack table`, or play alone with `/blackjack bet`."
    ),
    no.TableFull: later("Every seat at this table is taken, but you can open another."),
    no.TableDealt: later(
        "This table has already dealt. Press Again when it ends, or use `/blackjack table`."
    ),
    no.LobbyClosed: later("That table closed without dealing. Open another with `/blackjack table`."),
    no.LobbyNotShown: later("Discord would not show the table, so I closed it and gave your stake back."),
    no.NotTheOpener: later("Only {opener} can deal early. The table deals by itself soon."),
    no.MoveNotOpen: later("Your hand cannot make that move. Choose another."),
    no.InsuranceAnswered: later("You have answered. The others are still deciding on insurance."),
    no.CannotInsure: later("You could not pay for insurance, so it was declined for you."),
    # Tournaments
    no.TournamentOpen: later(
        "A tournament is already open here. `/casino tournament` with no options gives you its panel."
    ),
    no.TournamentOver: later("That tournament has ended."),
    no.EntryClosed: later("The heats are over, so it is too late to enter. Come and watch the final!"),
    no.CannotWithdraw: later("The heats have begun, so it is too late to withdraw."),
    no.NotEntered: later("You are not in this tournament. Press Enter on its board to join."),
    no.Forfeited: later("You lost your place in this tournament when you took a break or were barred."),
    no.NoBuyIn: later("The buy-in is {buy_in}, and you have {balance}."),
    no.NotInFinal: later("You are not playing in this round, but do stay and watch."),
    no.BetsClosed: later("The bets for that round are closed."),
    no.OutsideBetLimits: later("With your stack you can now bet from {least} to {most}."),
    no.PlayingInIt: later(
        "You have entered, so you can end the heats only once everyone has finished, and never the final."
        " The clock or another moderator will."
    ),
    no.StageHasPassed: later("That stage is already over. `/casino tournament` gives you a fresh panel."),
    no.InTournament: later("You are in a tournament. Withdraw, or wait until it ends, and then try again."),
    no.TooNew: later(
        "New members can play, but cannot yet give chips, duel for chips or enter a tournament."
        " You can from {until}."
    ),
    no.CannotPost: later(
        "To hold a tournament in this channel, I need these permissions here: {missing}. Nothing was changed."
    ),
    no.NotInvited: later(
        "For that, I have to be a member of this server, which has added only my commands."
        " Someone with Manage Server can [invite me]({link}). Nothing was changed."
    ),
    no.NotInThread: later("I can't post in this private thread. Mention me here to add me, and try again."),
    no.ThreadLocked: later("I can't post in a locked thread. Unlock it, or try another channel."),
    # Duels
    no.DuelWithSelf: later("You can't duel yourself. Another member has to take you on."),
    no.StakesOff: later(
        "Gifts are switched off in this server, so a duel has no stake. Leave the amount out."
    ),
    no.ChallengeOpen: later("That challenge of yours is still open. Wait for an answer, or cancel it."),
    no.ChallengeClosed: later("That challenge is no longer open. Make your own with `/blackjack duel`."),
    no.NotYourDuel: later("That duel is not open to you. Start your own with `/blackjack duel`."),
    no.RivalNotReady: later("Your rival can't play just now, so nobody has paid. Try again in a moment."),
    no.InDuel: later("You are in a duel: {where}\nFinish it first."),
    no.HeatsNotBegun: later("The heats start {when}. Press Play then!"),
    # The calendar
    no.UnknownZone: later(
        "I know no time zone {typed}. Type a large city near you, and pick one of the suggestions."
    ),
    no.UnclearStart: later("I can't tell when {typed} is. Try {examples}."),
    no.StartOutOfReach: later("That time is past in {zone}, or over a year away. Try {examples}."),
    no.TwoStarts: later("Give `at` or `starts_in`, not both. Nothing was changed."),
    no.RepeatNeedsTime: later("A tournament that repeats needs a time in `at`, such as `20:00`."),
    no.CannotPostMornings: later(
        "To post each morning in that channel, I need these permissions there: {missing}."
        " Nothing was changed."
    ),
    no.UnfitRole: later("I can't use that role, so nothing was changed. {cure}"),
    # Chips
    no.DailySpent: later("You have had today's chips. The next are due {due_at}."),
    no.DailyOff: later("This server has no daily chips."),
    no.GiftsOff: later("Gifts are switched off in this server."),
    no.GiftToSelf: later("You can't give chips to yourself. Pick another member."),
    no.IsABot: later("Bots don't play or hold chips. Pick another member."),
    no.PastBalanceLimit: later("That would pass the limit of {limit} in a wallet. There is room for {room}."),
    no.OwnBar: later("You are barred, and only another moderator can lift or change that."),
    no.TakesTooMuch: later(
        "They have {balance}. Take at least {least}, and no more than they have."
        " Chips on a dealt hand are out of reach until it ends."
    ),
    no.NotYetLogged: later(
        "A change that you made as a moderator has not reached the log channel yet. Try again once it has."
    ),
    no.SeatOpen: later("You have a seat in an open round. Finish or leave it, then try again."),
    # Seasons and the daily puzzle
    no.BalanceHasNoPeriod: later(
        "A balance belongs to no week or month. Rank by `winnings` to see who has gained the most,"
        " or leave the period out."
    ),
    no.PuzzleTomorrow: later(
        "You deleted your data today, so I can't tell if you've had your try. The next puzzle opens {due_at}."
    ),
    no.NothingToShare: later("I no longer have that result. `/blackjack puzzle` opens today's puzzle."),
    no.CannotShareHere: later("Results can't be shared here. Use `/blackjack puzzle` in {allowed}."),
    # Moderation and confirmations
    no.NotModerator: later("That takes the Manage Server permission, or this server's moderator role."),
    no.NotManager: later("That takes the Manage Server permission. The moderator role is not enough."),
    no.LimitsCross: later(
        "The smallest bet ({least}) would be above the largest ({most})."
        " Change both at once. Nothing was changed."
    ),
    no.NewcomersCannotBet: later(
        "The smallest bet would be {least}, but the starting chips and a daily"
        " come to {first_day}, so a newcomer could not play. Nothing was changed."
    ),
    no.EveryoneModerates: later(
        "That role is everyone in the server. Pick a role that only moderators have."
    ),
    # Translators: {setting} is the name of a command's option, which stays in English.
    no.SetAndCleared: later("Set {setting} or clear it, not both. Nothing was changed."),
    no.BadSymbol: later(
        "A symbol is one emoji, or up to {longest} letters and currency signs, such as `$` or `gold`."
        " Pick an emoji from Discord's list. Nothing was changed."
    ),
    no.SymbolIsNumber: later(
        "After an amount, {typed} would read as part of the number. Pick another symbol. Nothing was changed."
    ),
    no.CannotLog: later(
        "To post the log in that channel, I need these permissions there: {missing}. Nothing was changed."
    ),
    no.LimitsNeedChannel: later(
        "Name the channel for those limits in `add`. `/casino settings` has the server's own limits."
    ),
    # Translators: A bar is a moderator's ban from the game, and its length is how long it lasts.
    no.BarNeedsMember: later("Choose the `member` too. Nothing was changed."),
    no.NothingToReset: later("That member has no wallet here, so there is nothing to reset."),
    no.NothingToUndo: later("There is nothing left to undo. It was undone already, or is over a week old."),
    no.LiftHasNoLength: later("Give the bar a length or lift it, not both. Nothing was changed."),
    # Translators: {channels} is a number, the most that the list can hold.
    no.TooManyChannels: later("The list of channels is full at {channels}. Remove one first."),
    no.CannotAttach: later(
        "That needs a file, and I may not attach files here."
        " Give me the Attach Files permission, or try another channel."
    ),
    no.Expired: later("That question has lapsed, and nothing was changed. Run the command again."),
    no.AlreadyDone: later("That question has already been answered."),
}

_NEXT_STEPS: dict[type[Refusal], tuple[Step, ...]] = {
    no.NoRoundsYet: (steps.BET,),
    no.NotYourHand: (steps.BET,),
    no.HintsOff: (steps.PRACTISE,),
    no.NotSeated: (steps.BET,),
    no.LobbyClosed: (steps.BET,),
    no.TournamentOver: (steps.BET, steps.DUEL),
    no.NoBuyIn: (steps.DAILY,),
    no.TooNew: (steps.BET, steps.PUZZLE),
    no.DuelWithSelf: (steps.DUEL,),
    no.StakesOff: (steps.DUEL,),
    no.ChallengeClosed: (steps.DUEL,),
    no.NotYourDuel: (steps.DUEL,),
    no.DailySpent: (steps.BET, steps.PUZZLE),
    no.DailyOff: (steps.BET, steps.PUZZLE),
    no.PuzzleTomorrow: (steps.PRACTISE,),
    no.NothingToShare: (steps.PUZZLE,),
}
"""The others point to a place, a time or a button that is in view. A break or a bar tempts nobody to play."""
_MENDED_BY_ASKING_AGAIN = (
    no.NotAnAmount,
    no.AmbiguousAmount,
    no.NotPositive,
    no.NotWhole,
    no.UnderMinimum,
    no.OverMaximum,
    no.Unaffordable,
    no.BadSeed,
    no.Resealed,
)

_PERMISSIONS = {
    "view_channel": later("View Channel"),
    "send_messages": later("Send Messages"),
    "send_messages_in_threads": later("Send Messages in Threads"),
}


def refusal(lang: Language, reason: Refusal, other_amount: Step | None = None) -> Screen:
    """`other_amount` asks again for the bet that was refused."""
    text = lang.say(_WORDING[type(reason)], **_blanks(lang, reason))
    if isinstance(reason, no.OutOfChips):
        text = lines(text, wallet.ways_to_refill(lang, reason.daily))
    elif isinstance(reason, no.WrongChannel | no.CannotShareHere) and not reason.allowed:
        text = settings_page.where_without_a_list(lang, deleted=True)
    row = _way_on(lang, reason, other_amount)
    return Screen(text, [row] if row else (), Tone.NOTICE)


def _way_on(lang: Language, reason: Refusal, other_amount: Step | None) -> list[Button]:
    if isinstance(reason, no.OutOfChips):
        return wallet.refill_buttons(lang, reason.daily)
    if isinstance(reason, no.TableFull):
        return [new_table_button(lang, reason.bet)]
    if isinstance(reason, no.ChallengeOpen):  # its own message may be buried, or gone
        return [steps.cancel_challenge(reason.challenge).button(lang)]
    if other_amount and isinstance(reason, _MENDED_BY_ASKING_AGAIN):
        return steps.offer(lang, other_amount)
    named = _NEXT_STEPS.get(type(reason))
    return steps.offer(lang, *named) if named else []


def new_table_button(lang: Language, bet: Chips) -> Button:
    label = lang.say("New table for {amount}", amount=lang.amount(bet))
    return Button(label, button_id(Action.NEW_TABLE, bet // CHIP), Style.GREEN)


def _blanks(lang: Language, reason: Refusal) -> Mapping[str, object]:
    match reason:
        case no.NotAnAmount(typed) | no.SymbolIsNumber(typed) | no.UnknownZone(typed):
            return {"typed": words.quoted(lang, typed)}
        case no.AmbiguousAmount(typed, smaller, larger):
            readings = {"smaller": lang.chips(smaller), "larger": lang.chips(larger)}
            return {"typed": words.quoted(lang, typed), **readings}
        case no.NotWhole(below):
            return {"above": lang.amount(below + CHIP)}
        case no.BadSeed():
            return {"longest": MAX_SEED}
        case no.OnBreak(until) | no.TooNew(until) | no.BarredUntil(until):
            return {"until": words.moment(until)}
        case no.DailySpent(due_at) | no.PuzzleTomorrow(due_at):
            return {"due_at": words.moment(due_at, "R")}
        case no.WrongChannel(allowed) | no.CannotShareHere(allowed):
            return {"allowed": words.channel_list(allowed)}
        case no.NoRoundsYet(commitment) | no.Resealed(commitment) | no.UnfinishedRound(commitment):
            return {"commitment": commitment}
        case no.SeatedAtTable(where) | no.HandOpen(where) | no.InDuel(where):
            return {"where": words.link(where)}
        case no.NotTheOpener(opener):
            return {"opener": words.named(lang, opener)}
        case no.PastBalanceLimit(room):
            return {"limit": lang.chips(MAX_BALANCE), "room": lang.chips(room)}
        case no.TakesTooMuch(balance):
            return {"balance": lang.chips(balance), "least": lang.chips(CHIP)}
        case no.CannotPost(missing) | no.CannotLog(missing) | no.CannotPostMornings(missing):
            return {"missing": lang.listed([lang.say(_PERMISSIONS[name]) for name in missing])}
        case no.UnclearStart(typed, day):
            return {"typed": words.quoted(lang, typed), "examples": calendar_page.example_starts(lang, day)}
        case no.StartOutOfReach(zone, day):
            return {"zone": words.literal(zone), "examples": calendar_page.example_starts(lang, day)}
        case no.HeatsNotBegun(start):
            return {"when": words.at_time(lang, start)}
        case no.UnfitRole(fault):
            return {"cure": lang.say(calendar_page.ROLE_FAULTS[fault])}
        case no.NotInvited(link):
            return {"link": link}
        case no.SetAndCleared(setting):
            return {"setting": f"`{setting}`"}
        case no.BadSymbol(longest):
            return {"longest": lang.number(longest)}
        case no.TooManyChannels(most):
            return {"channels": lang.number(most)}
    # The other refusals show only amounts.
    return {name: lang.chips(value) for name, value in vars(reason).items() if isinstance(value, int)}
