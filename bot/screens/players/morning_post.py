"""The morning post. Its buttons name no day, so those of an old post do today's things."""

from collections.abc import Iterator

from bot.casino.players.news import Honour, News, SeasonsBest
from bot.engine.rules import Move
from bot.model.periods import date_of
from bot.model.refusals import Where
from bot.screens import steps, words
from bot.screens.language import Language, later
from bot.screens.screen import Screen, Tone, dotted, lines
from bot.store.highlights import Win

_WINS = {
    frozenset(): later("Yesterday {name} won {chips} in one round."),
    frozenset({Move.DOUBLE}): later("Yesterday {name} won {chips} on a double."),
    frozenset({Move.SPLIT}): later("Yesterday {name} won {chips} on a split."),
    frozenset({Move.SPLIT, Move.DOUBLE}): later("Yesterday {name} split, doubled and won {chips}."),
}
_BLACKJACK = later("Yesterday {name} won {chips} with a blackjack.")


def post(lang: Language, news: News, may_bet: bool) -> Screen:
    """`may_bet` is whether rounds may start in its channel."""
    weekday = lang.date(date_of(news.day), "cccc")
    tournament_today, tournament_later = _coming(lang, news)
    text = lines(
        "## " + lang.say("{weekday} at the tables", weekday=weekday[0].upper() + weekday[1:]),
        f"🃏 {_win(lang, news.win)}" if news.win else None,
        *_puzzle(lang, news),
        tournament_today,
        *(line for best in news.seasons for line in _season(lang, best)),
    )
    champion = news.champion and words.named(lang, news.champion.name)
    small_print = lines(
        tournament_later,
        "👑 " + lang.say("{name} holds the crown", name=champion) if champion else None,
        lang.say("I deal in {channels}.", channels=words.channel_list(news.settings.channels))
        if news.settings.channels and not may_bet
        else None,
    )
    buttons = steps.offer(
        lang, *[steps.DAILY] * bool(news.settings.daily_chips), steps.PUZZLE, *[steps.PRIVATE_BET] * may_bet
    )
    return Screen(text, [buttons], Tone.GOLD if news.seasons else Tone.PLAIN, small_print or None)


def _win(lang: Language, win: Win) -> str:
    wording = _BLACKJACK if win.blackjack else _WINS[win.moves & {Move.SPLIT, Move.DOUBLE}]
    return lang.say(wording, name=words.named(lang, win.name), chips=f"**{lang.chips(win.net)}**")


def _puzzle(lang: Language, news: News) -> Iterator[str]:
    if news.solvers:
        solved = lang.plural(
            "{count} player solved the puzzle.", "{count} players solved the puzzle.", news.solvers
        )
        yield f"🧩 {solved}"
    if news.perfect:
        yield "⭐ " + lang.say("All five right: {names}", names=_names(lang, news.perfect))
    if news.streak > 1:
        yield "🔥 " + lang.plural(
            "This server's streak: {count} day",
            "This server's streak: {count} days",
            news.streak,
        )
    elif news.solvers:
        yield "🔥 " + lang.say("Solve today's to make it a streak.")
    else:
        yield "🧩 " + lang.say("Today's puzzle is ready. Can you get all five?")


def _coming(lang: Language, news: News) -> tuple[str | None, str | None]:
    """A line for today's tournament, or small print for a later one."""
    if (coming := news.coming) is None:
        return None, None
    where = words.channel_list([coming.channel])
    if coming.board:
        link = words.link(Where(news.server, coming.channel, coming.board))
        label = lang.say("Go to its board")
        where = dotted(where, f"[{label}]({link})")
    if news.settings.zone.day_at(coming.start) == news.day:
        when = words.at_time(lang, coming.start)
        return "🏆 " + lang.say("**Tournament today** {when} in {channel}", when=when, channel=where), None
    when = words.moment(coming.start, "F")
    return None, lang.say("Next tournament: {when} in {channel}", when=when, channel=where)


def _season(lang: Language, best: SeasonsBest) -> Iterator[str]:
    yield "### " + (lang.say("Last week's best") if best.season.is_week else lang.say("Last month's best"))
    if won := best.winnings:
        yield "💰 " + lang.say(
            "Winnings: {names}, {score}", names=_names(lang, won), score=lang.signed(int(won.score))
        )
    if sharp := best.accuracy:
        yield "🎯 " + lang.say(
            "Accuracy: {names}, {score}", names=_names(lang, sharp), score=lang.percent(sharp.score)
        )
    if solved := best.puzzle:
        yield "🧩 " + lang.plural(
            "Puzzle: {names}, {count} right answer",
            "Puzzle: {names}, {count} right answers",
            int(solved.score),
            names=_names(lang, solved),
        )


def _names(lang: Language, honour: Honour) -> str:
    return words.name_list(lang, honour.names.values(), honour.others)
