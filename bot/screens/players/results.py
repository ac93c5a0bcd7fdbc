"""Leaderboards and past rounds."""

from collections.abc import Mapping
from itertools import chain

from bot.casino.players.standings import TOP_PAGE, History, PastRound, Top
from bot.coach.grading import Verdict
from bot.engine.hand import Hand
from bot.model.periods import Period
from bot.model.settings import CardStyle
from bot.screens import art, steps, words
from bot.screens.coaching import phrases
from bot.screens.language import Language, later
from bot.screens.play import felt
from bot.screens.screen import (
    Action,
    Button,
    Rows,
    Screen,
    Style,
    Tone,
    button_id,
    dotted,
    lines,
    page_buttons,
)
from bot.store.rankings import Ranked, Ranking
from bot.store.stats import RANKED_MOVES

_TITLES = {
    Ranking.BALANCE: later("Biggest balances"),
    Ranking.WINNINGS: later("Biggest winnings"),
    Ranking.ROUNDS: later("Most rounds played"),
    Ranking.ACCURACY: later("Best accuracy"),
}
_LABELS = {
    Ranking.BALANCE: later("Chips"),
    # Translators: A button that ranks players by the chips that they have won.
    Ranking.WINNINGS: later("Won"),
    Ranking.ROUNDS: later("Rounds"),
    Ranking.ACCURACY: later("Accuracy"),
}
_PERIODS = {
    Period.WEEK: later("This week"),
    Period.MONTH: later("This month"),
    Period.ALL_TIME: later("All time"),
    Period.LAST_WEEK: later("Last week"),
    Period.LAST_MONTH: later("Last month"),
}
_BEFORE = {Period.WEEK: Period.LAST_WEEK, Period.MONTH: Period.LAST_MONTH}
_ENDS = {
    Period.WEEK: later("**This week**, which ends {when}"),
    Period.MONTH: later("**This month**, which ends {when}"),
    Period.LAST_WEEK: later("**Last week**, which ended {when}"),
    Period.LAST_MONTH: later("**Last month**, which ended {when}"),
}


def top(lang: Language, board: Top) -> Screen:
    by, page = board.by, board.page
    pages = -(-board.players // TOP_PAGE)
    fine_print = lang.plural(
        "It takes {count} move to be ranked, and a hinted or timed-out move counts as missed.",
        "It takes {count} moves to be ranked, and a hinted or timed-out move counts as missed.",
        RANKED_MOVES,
    )
    place = lang.say("Page {page} of {pages}", page=lang.number(page.number + 1), pages=lang.number(pages))
    text = lines(
        f"## 🏆 {lang.say(_TITLES[by])}",
        lang.say(_ENDS[board.period], when=words.moment(board.ends_at, "R")) if board.ends_at else None,
        *(_ranked(lang, by, row) for row in page.rows),
        "" if page.rows else None,
        _own_place(lang, board),
    )
    return Screen(
        text,
        _board_buttons(lang, board),
        Tone.GOLD,
        footer=(dotted((fine_print if by is Ranking.ACCURACY else None), place if pages > 1 else None)),
    )


def _ranked(lang: Language, by: Ranking, row: Ranked) -> str:
    place = words.MEDALS.get(row.rank) or f"`{row.rank:>2}`"
    return f"{place} {words.named(lang, row.name)} · {_score(lang, by, row)}"


def _own_place(lang: Language, board: Top) -> str:
    name = words.named(lang, board.viewer.name)
    if board.sits_out:
        return lang.say("{name} can be ranked again once this period has ended.", name=name)
    if board.own is None and board.period in _BEFORE.values():
        return lang.say("{name} was not ranked then.", name=name)
    if not board.players:
        return lang.say("Nobody is ranked yet, so first place is open. `/blackjack bet` deals you in.")
    if board.own is None:
        return lang.say("{name} is not ranked yet. `/blackjack bet` deals you in.", name=name)
    return lang.say(
        "{name} is #{rank} of {players}, with {score}.",
        name=name,
        rank=lang.number(board.own.rank),
        players=lang.number(board.players),
        score=_score(lang, board.by, board.own),
    )


def _score(lang: Language, by: Ranking, ranked: Ranked) -> str:
    match by:
        case Ranking.BALANCE:
            return lang.chips(int(ranked.score))
        case Ranking.WINNINGS:
            return lang.signed(int(ranked.score))
        case Ranking.ROUNDS:
            return lang.plural("{count} round", "{count} rounds", int(ranked.score))
        case Ranking.ACCURACY:
            moves = lang.plural("{count} move", "{count} moves", ranked.moves)
            return f"{lang.percent(ranked.score)} ({moves})"


def _board_buttons(lang: Language, board: Top) -> Rows:
    """A balance has no period, so each is offered only without the other."""
    rankings = [
        _ranking_button(lang, board, by) for by in Ranking if by is not Ranking.BALANCE or not board.ends_at
    ]
    # The running period that is on show gives its place to the one before it.
    offered = [_BEFORE.get(each) if each is board.period else each for each in (*_BEFORE, Period.ALL_TIME)]
    periods = [
        Button(lang.say(_PERIODS[period]), button_id(*_stem(board, board.by, period), 0))
        for period in offered
        if period and board.by is not Ranking.BALANCE
    ]
    pages = page_buttons(lang, board.page, *_stem(board, board.by, board.period))
    return [row for row in (rankings, periods, *pages) if row]


def _ranking_button(lang: Language, board: Top, by: Ranking) -> Button:
    # The one on show reloads its own page, which also keeps its id apart from that of Previous.
    page, style = (board.page.number, Style.BLUE) if by is board.by else (0, Style.GREY)
    return Button(lang.say(_LABELS[by]), button_id(*_stem(board, by, board.period), page), style)


def _stem(board: Top, by: Ranking, period: Period) -> tuple[Action, *tuple[int | str, ...]]:
    """A board's id without its page."""
    return Action.TOP, board.viewer.user, by, period


def history(lang: Language, past: History, wrong: Mapping[int, Verdict]) -> Screen:
    """`wrong` has the costliest mistake of each round that had one."""
    page = past.page
    if not page.rows:
        return Screen(
            lang.say("You have no past rounds here yet. `/blackjack bet` deals you in."),
            [steps.offer(lang, steps.BET)],
        )
    place = lang.say("Page {page}", page=lang.number(page.number + 1)) if page.number or page.more else None
    text = lines(
        "## " + lang.say("Your rounds"),
        *(lines(_past_round(lang, each, past.cards, wrong.get(each.number)), "") for each in page.rows),
    )
    return Screen(
        text,
        [[*chain(*page_buttons(lang, page, Action.HISTORY)), steps.REVIEW.button(lang, Style.BLUE)]],
        footer=(dotted(place, lang.say("/blackjack verify checks any round by its id."))),
    )


def _past_round(lang: Language, past: PastRound, style: CardStyle, mistake: Verdict | None) -> str:
    def shown(wording: str, hand: Hand) -> str:
        return lang.say(wording, cards=art.inline(lang, hand.cards, style), hand=felt.holding(lang, hand))

    mark = "🟢" if past.net > 0 else "🔴" if past.net else "⚪"
    net = lang.signed(past.net) if past.net else lang.say_as("result", "Even")
    result = later("**{net}** on a bet of {bet}")
    if past.insured:
        result = later("**{net}** on a bet of {bet}, insured")
    company = lang.plural("{count} player", "{count} players", past.players) if past.players > 1 else None
    return lines(
        f"{mark} {lang.say(result, net=net, bet=lang.amount(past.bet))}",
        *(shown(later("You: {cards} · {hand}"), hand) for hand in past.hands),
        shown(later("Dealer: {cards} · {hand}"), Hand(past.dealer, stake=0)),
        f"💡 {phrases.rule(lang, mistake)}" if mistake else None,
        dotted(words.moment(past.at, "R"), company, f"`{past.id}`"),
    )
