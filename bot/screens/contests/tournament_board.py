"""A tournament's public board, its result, and what its entrants and moderators are told."""

from bot.casino.contests.calls import Summons
from bot.casino.contests.endings import FEWEST_TO_PLAY, FEWEST_TO_SHARE
from bot.casino.contests.scores import Board, BoardRow
from bot.casino.play.stacks import LEAST_BET, MOST_BET, STACK
from bot.casino.receipts import Ticket
from bot.engine.chips import Chips
from bot.screens import options, steps, words
from bot.screens.admin.calendar_page import HOW_TO_RESUME, PAUSED
from bot.screens.language import Language, later
from bot.screens.notices import confirmation
from bot.screens.screen import Action, Button, File, Screen, Style, Tone, button_id, lines
from bot.store.tournaments import Stage, Tournament

_PRESSED = {
    Stage.HEATS: later("{name} started the heats."),
    Stage.FINAL: later("{name} ended the heats."),
    Stage.OVER: later("{name} ended the final."),
    Stage.CALLED_OFF: later("{name} brought it to an end."),
}
_NEXT = {
    Stage.ENTRY: later("Entry is open. **Next stage** starts the heats at once."),
    Stage.HEATS: later("The heats are on. **Next stage** ends them at once, and starts the final."),
    Stage.FINAL: later("The final is on. **Next stage** ends it at once, and pays the prizes."),
}


def board(lang: Language, shown: Board) -> Screen:
    draw = {Stage.ENTRY: _entry, Stage.HEATS: _heats, Stage.FINAL: _final, Stage.OVER: result}
    return draw.get(shown.stage, _called_off)(lang, shown)


def result(lang: Language, shown: Board, picture: bytes | None = None) -> Screen:
    champion = words.literal(shown.rows[0].name or "") or lang.say("Someone")
    text = lines(
        _title(lang.say("{name} is the champion!", name=champion)),
        *(_placed(lang, place, row) for place, row in enumerate(shown.rows, start=1)),
        lang.say("A tie went to whoever did better in the heats, or else entered first.")
        if shown.tie_break
        else None,
        _pressed(lang, shown),
        lang.say("The plot shows each finalist's stack after each round.")
        if picture and not lang.locale.in_font
        else None,
    )
    file = picture and File("final.png", picture, embedded=True, alt_text=_describe(lang, shown))
    return Screen(
        text, [steps.offer(lang, steps.BET, steps.DUEL)], Tone.GOLD, _totals(lang, shown), file or None
    )


def summons(lang: Language, called: Summons) -> Screen:
    tournament, users = called.tournament, tuple(each.user for each in called.entrants if each.user)
    if tournament.stage is Stage.FINAL:
        return Screen(
            "🏆 " + lang.say("You are in the final, and it starts now. Place your bets!"), pings=users
        )
    if tournament.stage is Stage.ENTRY:  # its board has scrolled away, so this has the buttons
        text = lang.say(
            "The heats start {when}. Press Play then!", when=words.at_time(lang, called.stage_ends_at)
        )
        return Screen(f"🏆 {text}", [[_play(lang, tournament.id), _enter(lang, tournament)]], pings=users)
    text = "🏆 " + lang.say("The heats have begun. Press Play for your hands!")
    return Screen(text, [[_play(lang, tournament.id)]], pings=users)


def entered(lang: Language, shown: Board) -> Screen:
    if shown.stage is Stage.ENTRY:
        text = lang.say(
            "**You are in!** The heats start {when}. Press Play on the board then.",
            when=words.on_date(lang, shown.ends_at),
        )
        return Screen(text, tone=Tone.GOOD)
    return Screen(lang.say("**You are in!** Good luck."), [[_play(lang, shown.id)]], Tone.GOOD)


def withdrawn(lang: Language, buy_in: Chips) -> Screen:
    return Screen(
        lang.say("You have withdrawn, and have your {chips} back.", chips=lang.chips(buy_in)), tone=Tone.EVEN
    )


def opened(lang: Language, shown: Board) -> Screen:
    text = lang.say(
        "**The tournament is open,** and its board is on its way to this channel. The heats start {when}."
        " It runs by itself, and `/casino tournament` gives you its panel.",
        when=words.on_date(lang, shown.ends_at),
    )
    return Screen(text, tone=Tone.GOOD)


def panel(lang: Language, shown: Board) -> Screen:
    title = lang.say("Tournament in {channel}", channel=words.channel_list([shown.channel]))
    buttons = [
        Button(lang.say("Next stage"), button_id(Action.NEXT_STAGE, shown.id, shown.stage), Style.BLUE),
        Button(lang.say("Call off"), button_id(Action.ASK_CALL_OFF, shown.id), Style.RED),
    ]
    return Screen(lines(f"**{title}**", lang.say(_NEXT[shown.stage])), [buttons], footer=_totals(lang, shown))


def moved_on(lang: Language, shown: Board) -> Screen:
    """It has no buttons, so that a second tap cannot skip another stage."""
    said = {
        Stage.HEATS: lang.say("The heats have begun."),
        Stage.FINAL: lang.say("The final has begun."),
        Stage.OVER: lang.say("The tournament is over, and the prizes are paid."),
        Stage.CALLED_OFF: lang.say("The tournament is called off, and every buy-in is returned."),
    }
    return Screen(said[Stage.OVER if shown.paying else shown.stage], tone=Tone.GOOD)


def ask_to_call_off(lang: Language, ticket: Ticket, number: int) -> Screen:
    text = lang.say("**Call this tournament off?** Every buy-in goes back, and no prize is paid.")
    return Screen(
        text, confirmation(lang, lang.say("Call it off"), Action.CALL_OFF, ticket, str(number)), Tone.NOTICE
    )


def _entry(lang: Language, shown: Board) -> Screen:
    terms, names = shown.terms, [row.name for row in shown.rows]
    steps = (
        lang.plural(
            "Play {count} hand in private, from a stack of {stack}, within {time}.",
            "Play {count} hands in private, from a stack of {stack}, within {time}.",
            terms.hands,
            stack=lang.amount(STACK),
            time=words.duration(lang, terms.minutes * 60),
        ),
        lang.plural(
            "The best {seats} meet here for a final of {count} round.",
            "The best {seats} meet here for a final of {count} rounds.",
            terms.final_hands,
            seats=shown.rules.max_seats,
        ),
        lang.say(
            "The top three share the pool. With under {fewest} players, the winner takes it all.",
            fewest=FEWEST_TO_SHARE,
        ),
    )
    text = lines(
        _title(lang.say("Blackjack tournament")),
        lang.say(
            "It starts {when}. The pool is **{chips}**.",
            when=_when(lang, shown),
            chips=lang.chips(shown.pool),
        ),
        *(f"{number}. {step}" for number, step in enumerate(steps, start=1)),
        "",
        lang.say("In so far: {names}", names=words.name_list(lang, names, shown.entrants - len(names)))
        if shown.entrants
        else lang.say("Be the first to enter!"),
    )
    limits = lang.say("Bets of {least} to {most}", least=lang.amount(LEAST_BET), most=lang.amount(MOST_BET))
    withdraw = Button(lang.say("Withdraw"), button_id(Action.WITHDRAW, shown.id))
    footer = f"{limits} · {options.rules_in_brief(lang, shown.rules)}"
    return Screen(text, [[_enter(lang, shown, Style.GREEN), withdraw]], Tone.GOLD, footer)


def _heats(lang: Language, shown: Board) -> Screen:
    def line(place: int, row: BoardRow) -> str:
        left = lang.plural("{count} hand left", "{count} hands left", row.hands_left)
        return " · ".join(
            (_standing(lang, place, row), left if row.hands_left else lang.say_as("heats", "done"))
        )

    when = _when(lang, shown)
    text = lines(
        _title(lang.say("The heats are on")),
        lang.say("They end {when}. The best {seats} reach the final.", when=when, seats=shown.rules.max_seats)
        if shown.entrants > shown.rules.max_seats
        else lang.say(
            "They end {when}. So far all who play fit in the final, so the heats only settle ties.", when=when
        ),
        *(line(place, row) for place, row in enumerate(shown.rows, start=1)),
        "",
        _pressed(lang, shown),
    )
    return Screen(
        text.rstrip(), [[_play(lang, shown.id), _enter(lang, shown)]], Tone.GOLD, _totals(lang, shown)
    )


def _final(lang: Language, shown: Board) -> Screen:
    text = lines(
        _title(lang.say("The final is on")),
        lang.say(
            "Round {number} of {rounds} is being played below.",
            number=shown.number,
            rounds=shown.terms.final_hands,
        ),
        *(_standing(lang, place, row) for place, row in enumerate(shown.rows, start=1)),
        "",
        _pressed(lang, shown),
    )
    return Screen(text.rstrip(), tone=Tone.GOLD, footer=_totals(lang, shown))


def _called_off(lang: Language, shown: Board) -> Screen:
    text = lines(
        "### " + lang.say("Tournament called off"),
        _pressed(lang, shown) or _why_called_off(lang, shown),
        lang.say("Every buy-in has been returned."),
        f"\n{lang.say(PAUSED)} {lang.say(HOW_TO_RESUME)}" if shown.paused_series else None,
    )
    return Screen(text, [steps.offer(lang, steps.BET, steps.DUEL)], Tone.EVEN)


def _why_called_off(lang: Language, shown: Board) -> str:
    if shown.missed:
        return lang.say("I was away when it should have started.")
    if not shown.number or len(shown.rows) < FEWEST_TO_PLAY:
        return lang.say("It takes at least {fewest} players who stay in.", fewest=FEWEST_TO_PLAY)
    return lang.say(
        "I could no longer post in {channel}, so play there was called off.",
        channel=words.channel_list([shown.channel]),
    )


def _title(text: str) -> str:
    return f"## 🏆 {text}"


def _standing(lang: Language, place: int, row: BoardRow) -> str:
    return f"{place}. {words.named(lang, row.name)} {lang.amount(row.chips)}"


def _placed(lang: Language, place: int, row: BoardRow) -> str:
    name, stack = words.named(lang, row.name), lang.amount(row.chips)
    mark = words.MEDALS.get(place, f"`{place}.`")
    if row.prize:
        return f"{mark} " + lang.say("{name} wins **{chips}**", name=name, chips=lang.chips(row.prize))
    return f"{mark} " + lang.say("{name} ends on {stack}", name=name, stack=stack)


def _describe(lang: Language, shown: Board) -> str:
    someone = lang.say("Someone")
    ends = [f"{row.name or someone} {lang.amount(row.chips)}" for row in shown.rows if row.stacks]
    return lang.say(
        "The finalists' stacks, round by round. They end at: {stacks}.", stacks=lang.listed(ends or ["0"])
    )


def _pressed(lang: Language, shown: Board) -> str | None:
    return (
        lang.say(_PRESSED[shown.stage], name=words.named(lang, shown.pressed_by)) if shown.pressed else None
    )


def _totals(lang: Language, shown: Board) -> str:
    return lang.plural(
        "{count} entrant · a pool of {chips}",
        "{count} entrants · a pool of {chips}",
        shown.entrants,
        chips=lang.chips(shown.pool),
    )


def _when(lang: Language, shown: Board) -> str:
    return words.countdown(lang, shown.ends_at, shown.ends_at if shown.closing else 0)


def _enter(lang: Language, shown: Board | Tournament, style: Style = Style.GREY) -> Button:
    buy_in = shown.terms.buy_in
    label = (
        lang.say("Enter for {amount}", amount=lang.amount(buy_in)) if buy_in else lang.say("Enter for free")
    )
    return Button(label, button_id(Action.ENTER, shown.id), style)


def _play(lang: Language, tournament: int) -> Button:
    return Button(lang.say("Play"), button_id(Action.PLAY_HEATS, tournament), Style.GREEN)
