"""The daily puzzle: a hand to decide, the answers at the end, and the squares that are shared."""

from bot.casino.coaching.puzzle import HANDS, Answered, Asking, Solved
from bot.coach.close_calls import CloseCall
from bot.engine.rules import Move
from bot.model.periods import date_of
from bot.screens import art, steps, words
from bot.screens.coaching import phrases
from bot.screens.language import Language, later
from bot.screens.options import rules_in_brief
from bot.screens.play import felt
from bot.screens.screen import Action, Button, Rows, Screen, Style, Tone, button_id, dotted, lines

NOT_SHARED = later("I could not post that here. Press Share to try again.")
_SQUARES = {True: "🟩", False: "🟥"}
_NEXT_BEST = {
    # Translators: in this and the like, {chips} is how much less the move wins than the best one: "2 chips".
    Move.HIT: later("Hitting is next best, {chips} behind."),
    Move.STAND: later("Standing is next best, {chips} behind."),
    Move.DOUBLE: later("Doubling is next best, {chips} behind."),
    Move.SPLIT: later("Splitting is next best, {chips} behind."),
    Move.SURRENDER: later("Surrendering is next best, {chips} behind."),
}
_WRONG = {
    Move.HIT: later("You hit, which costs {chips}."),
    Move.STAND: later("You stood, which costs {chips}."),
    Move.DOUBLE: later("You doubled, which costs {chips}."),
    Move.SPLIT: later("You split, which costs {chips}."),
    Move.SURRENDER: later("You surrendered, which costs {chips}."),
}


def puzzle(lang: Language, state: Asking | Solved) -> Screen:
    return _hand(lang, state) if isinstance(state, Asking) else _answers(lang, state)


def squares(lang: Language, name: str, outcome: Solved) -> Screen:
    """For the channel, where some have yet to play. It names no card and no move."""
    text = lines(
        lang.say(
            "{name} got **{score} of {hands}** in the daily puzzle.",
            name=words.named(lang, name),
            score=outcome.score,
            hands=HANDS,
        ),
        "## " + "".join(_SQUARES[answer.right] for answer in outcome.answers),
        _streak(lang, outcome.streak) if outcome.streak > 1 else None,
    )
    return Screen(text, [[_open_button(lang)]], _tone(outcome), _date(lang, outcome.day))


def _open_button(lang: Language) -> Button:
    return Button(lang.say("Try today's puzzle"), button_id(Action.PUZZLE))


def _hand(lang: Language, asking: Asking) -> Screen:
    spot = asking.spot
    text = lines(
        "## " + lang.say("Daily puzzle: {number} of {hands}", number=asking.number + 1, hands=HANDS),
        lang.say("That puzzle has closed, so here is today's.") if asking.too_late else None,
        None if asking.number else lang.say("Close calls, and one try at each. The answers come at the end."),
        "",
        felt.dealer_shows(lang, spot.upcard),
        art.picture(lang, art.dealer_shown(spot.upcard, asking.rules), asking.cards),
        lang.say("You have **{points}**. What's your move?", points=words.points(lang, spot.hand)),
        art.picture(lang, spot.hand, asking.cards),
    )
    return Screen(text, _moves(lang, asking), footer=rules_in_brief(lang, asking.rules))


def _moves(lang: Language, asking: Asking) -> Rows:
    def button(move: Move) -> Button:
        press = button_id(Action.PUZZLE_MOVE, asking.day, asking.number, move)
        return felt.move_button(lang, move, press, asking.spot.moves)

    others = [button(move) for move in (Move.SURRENDER, Move.SPLIT) if move in asking.spot.moves]
    return [row for row in (list(map(button, felt.FIRST_ROW)), others) if row]


def _answers(lang: Language, outcome: Solved) -> Screen:
    if outcome.score == HANDS:
        heading = lang.say("Perfect! {score} of {hands}", score=outcome.score, hands=HANDS)
    else:
        heading = lang.say("You got {score} of {hands}", score=outcome.score, hands=HANDS)
    text = lines(
        f"## {heading}",
        _streak(lang, outcome.streak),
        *(f"\n{_explained(lang, outcome, answer)}" for answer in outcome.answers),
        "### " + lang.say("In this server"),
        _server(lang, outcome),
        lang.say("The next puzzle opens {when}.", when=words.moment(outcome.next_at, "R"))
        if outcome.next_at
        else lang.say("A new puzzle is open."),
    )
    small_print = (
        lang.say("Costs are averages on a bet of {bet}.", bet=lang.amount(phrases.SAMPLE_BET)),
        None
        if outcome.public or outcome.shared
        else lang.say("To share this, open the puzzle in a channel that allows play."),
        dotted(_date(lang, outcome.day), rules_in_brief(lang, outcome.rules)),
    )
    share_id = button_id(Action.SHARE_PUZZLE, outcome.day)
    share = Button(lang.say("Share"), share_id, Style.GREEN, live=not outcome.shared)
    onward = steps.PRACTISE.button(lang) if outcome.next_at else _open_button(lang)
    rows = [[share], [onward, steps.BET.button(lang)]] if outcome.public else [[onward]]
    return Screen(text, rows, _tone(outcome), lines(*small_print))


def _explained(lang: Language, outcome: Solved, answer: Answered) -> str:
    call = answer.call
    next_best = lang.say(_NEXT_BEST[call.runner_up], chips=_cost(lang, call, call.runner_up))
    if answer.right:
        # Translators: {next_best} is a whole sentence: "Hitting is next best, 2 chips behind."
        verdict = lang.say("Right! {next_best}", next_best=next_best)
    else:
        mistake = lang.say(_WRONG[answer.played], chips=_cost(lang, call, answer.played))
        verdict = lines(mistake, None if answer.played is call.runner_up else next_best)
    cards = art.inline(lang, call.spot.hand, outcome.cards)
    # Translators: {share} is a percentage, of the players who answered this hand correctly.
    solved = lang.say("{share} got it", share=lang.percent(answer.solvers / outcome.finishers, 0))
    return lines(
        f"{_SQUARES[answer.right]} {cards}" + (f" · {solved}" if outcome.finishers > 1 else ""),
        # A puzzle keeps no chart, so this is said of every long hand.
        lang.say("With three cards you can't double or surrender.") if len(call.spot.hand) > 2 else None,
        f"**{phrases.do(lang, call.best, call.spot)}**",
        verdict,
    )


def _cost(lang: Language, call: CloseCall, move: Move) -> str:
    return phrases.average_cost(lang, call.cost(move) * phrases.SAMPLE_BET)


def _server(lang: Language, outcome: Solved) -> str:
    if outcome.finishers == 1:
        return lang.say("You're the first to finish. Look again later to see how the others did.")
    average = sum(answer.solvers for answer in outcome.answers) / outcome.finishers
    finished = lang.plural(
        "**{count} player** has finished, with {average} right on average.",
        "**{count} players** have finished, with {average} right on average.",
        outcome.finishers,
        average=lang.number(average, 1),
    )
    if not outcome.perfect:
        return lines(finished, lang.say("Nobody has a perfect score yet."))
    return lines(
        finished,
        # Translators: {count} is a number of players.
        lang.plural("{count} has a perfect score.", "{count} have a perfect score.", outcome.perfect),
    )


def _streak(lang: Language, days: int) -> str:
    return lang.plural("Streak: **{count} day**", "Streak: **{count} days** in a row", days)


def _date(lang: Language, day: int) -> str:
    """The server's date, which is the same for everyone; a timestamp would follow the reader's zone."""
    year, month, date = date_of(day).isoformat().split("-")
    # Translators: the month and the day have two digits. Put them in the order that your language uses.
    return lang.say("Puzzle of {year}-{month}-{day}", year=year, month=month, day=date)


def _tone(outcome: Solved) -> Tone:
    return Tone.GOLD if outcome.score == HANDS else Tone.GOOD if outcome.score > HANDS / 2 else Tone.EVEN
