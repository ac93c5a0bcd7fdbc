"""Stats, leaderboards and past rounds."""

from collections.abc import Mapping

from bot.casino.economy.standings import TOP_PAGE, History, Standing, Top
from bot.screens import art, words
from bot.screens.coaching import advice
from bot.screens.language import ENGLISH
from bot.screens.screen import Action, File, Screen, lines, page_buttons
from bot.store.rankings import Ranked, Ranking
from bot.store.records import Past
from bot.store.stats import RANKED_MOVES, Stats

_START = "`/blackjack bet 50` starts a round."


def stats(standing: Standing, picture: bytes | None = None, *, own: bool = True) -> Screen:
    name, totals = words.named(ENGLISH, standing.person.name), standing.stats
    # Anyone may press it, for themselves; only on one's own stats is the present choice known.
    rows = [[advice.coaching_button(standing.coaching and own)]]
    if not totals.rounds:
        return Screen(f"{name} has no rounds to count here yet. {_START}", rows)
    text = lines(f"{name} · {words.counted(totals.rounds, 'round')}", _record(totals), "", _skill(standing))
    return Screen(text, rows, file=File("winnings.png", picture, embedded=True) if picture else None)


def outcomes(totals: Stats) -> str:
    counts = (
        words.counted(totals.wins, "win"),
        words.counted(totals.losses, "loss", "losses"),
        words.counted(totals.pushes, "push", "pushes"),
        words.counted(totals.blackjacks, "blackjack"),
    )
    return " · ".join(counts)


def _record(totals: Stats) -> str:
    now = f"{abs(totals.streak):,} {'won' if totals.streak > 0 else 'lost'}" if totals.streak else "none"
    return lines(
        outcomes(totals),
        f"Staked {words.chips(totals.staked)} · best win {words.chips(totals.best_win)}",
        f"Streak: {now} · longest {totals.best_streak:,} won, {totals.worst_streak:,} lost",
    )


def _skill(standing: Standing) -> str:
    totals, (edge, mistakes, luck) = standing.stats, standing.split
    accuracy = "no unhinted moves graded yet"
    if totals.moves:
        accuracy = f"{totals.best_moves / totals.moves:.1%} of {words.counted(totals.moves, 'move')}"
    habits = [
        f"- {habit.played.title()} {advice.situation(habit.holding, habit.upcard)}: {habit.best} instead"
        f" ({habit.times:,}×, {words.about(habit.cost)})"
        for habit in standing.habits
    ]
    return lines(
        f"**Chips won: {words.signed(totals.won)}**",
        f"- House edge: {words.signed(edge)}",
        f"- Mistakes: {words.signed(mistakes)}",
        f"- Luck: {words.signed(luck)}",
        "",
        f"**Accuracy:** {accuracy}",
        lines("Most costly habits:", *habits) if habits else None,
    )


def top(board: Top, names: Mapping[int, str]) -> Screen:
    by, page = board.by, board.page
    least = (
        f"Accuracy is ranked from {RANKED_MOVES} moves. A hinted move counts as missed."
        if by is Ranking.ACCURACY
        else None
    )
    viewer = words.named(ENGLISH, board.viewer.name)
    own = f"{viewer} is not ranked yet. {_START}"
    if board.own:
        own = f"{viewer} is #{board.own.rank:,} of {board.players:,}, with {_score(by, board.own)}."
    rows = (
        f"`#{r.rank}` {words.named(ENGLISH, r.name or names.get(r.user))} · {_score(by, r)}"
        for r in page.rows
    )
    return Screen(
        text=lines(f"**Top players by {by}**", *rows, None if page.rows else "Nobody yet.", "", own, least),
        rows=page_buttons(ENGLISH, page, Action.TOP, board.viewer.user, by),
        footer=f"Page {page.number + 1:,} of {max(-(-board.players // TOP_PAGE), 1):,}",
    )


def history(past: History) -> Screen:
    if not past.page.rows:
        return Screen(f"You have no past rounds here yet. {_START}")
    return Screen(
        text="\n\n".join(("**Your rounds**", *(_past_round(past, each) for each in past.page.rows))),
        rows=page_buttons(ENGLISH, past.page, Action.HISTORY),
        footer=f"Page {past.page.number + 1:,} · /blackjack verify checks any of them by its id",
    )


def _past_round(history: History, past: Past) -> str:
    record, letters = past.record, history.cards
    seat = next(seat for seat in record.seats if seat.user == str(history.user))
    company = f" · table of {len(record.seats)}" if len(record.seats) > 1 else ""
    return lines(
        f"**{words.signed(seat.net)}** on a bet of {words.chips(seat.bet)} · {words.moment(past.at, 'R')}",
        "You "
        + " / ".join(
            f"{art.inline(ENGLISH, hand, letters)} {words.points(ENGLISH, hand)}" for hand in seat.hands
        ),
        f"Dealer {art.inline(ENGLISH, record.dealer, letters)} {words.points(ENGLISH, record.dealer)}",
        f"Round `{record.id}`{company}",
    )


def _score(by: Ranking, ranked: Ranked) -> str:
    match by:
        case Ranking.BALANCE:
            return words.in_chips(int(ranked.score))
        case Ranking.WINNINGS:
            return words.signed(int(ranked.score))
        case Ranking.ROUNDS:
            return words.counted(int(ranked.score), "round")
        case Ranking.ACCURACY:
            return f"{ranked.score:.1%}"
