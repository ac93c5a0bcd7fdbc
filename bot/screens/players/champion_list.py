"""A server's champions, and the titles in a player's stats."""

from bot.casino.players.champions import Champions, SeasonWon, SharedPlace, Titles, TournamentWon
from bot.model.periods import Season, date_of, season_named
from bot.screens import words
from bot.screens.language import Language, later
from bot.screens.screen import Action, Screen, Tone, dotted, lines, page_buttons

_PLACES = {1: later("Champion of {months}"), 2: later("Second in {months}"), 3: later("Third in {months}")}
_NAMED_MONTHS = 3


def champions(lang: Language, shown: Champions) -> Screen:
    page = shown.page
    results = [
        _season(lang, each) if isinstance(each, SeasonWon) else _tournament(lang, each) for each in page.rows
    ]
    nobody = lang.say(
        "Nobody yet! Win a tournament, or be one of the three biggest winners of a week or a month."
    )
    race = lang.say("This month's race ends {when}.", when=words.moment(shown.month_ends_at, "R"))
    text = lines("## " + lang.say("Champions"), "\n\n".join((*(results or [nobody]), race)))
    small_print = (
        lang.say("Page {page}", page=lang.number(page.number + 1)) if page.number or page.more else None,
        lang.say("Weeks and months are ranked by winnings.") if results else None,
    )
    rows = page_buttons(lang, page, Action.CHAMPIONS, shown.viewer)
    return Screen(text, rows, Tone.GOLD, dotted(*small_print))


def titles(lang: Language, held: Titles) -> str | None:
    won = lang.plural("Won {count} tournament", "Won {count} tournaments", held.tournaments)
    found = [f"🏆 {won}"] if held.tournaments else []
    for place, medal in words.MEDALS.items():
        if months := [each.month for each in held.months if each.place == place]:
            title = lang.say(_PLACES[place], months=_month_list(lang, months))
            found.append(f"{medal} {title}")
    if any(held.duels):
        wins, losses = lang.number(held.duels.won), lang.number(held.duels.lost)
        found.append("⚔️ " + lang.say("Duels: {won} won, {lost} lost", won=wins, lost=losses))
    return lines(*found) or None


def _month_list(lang: Language, months: list[str]) -> str:
    names = [lang.month(date_of(season_named(month).days.start)) for month in months[:_NAMED_MONTHS]]
    if earlier := len(months) - len(names):
        names.append(lang.plural("{count} earlier month", "{count} earlier months", earlier))
    return lang.listed(names)


def season_name(lang: Language, season: Season) -> str:
    first = date_of(season.days.start)
    if season.is_week:
        return lang.say("Week of {date}", date=lang.date(first, "long"))
    return lang.month(first).capitalize()


def _season(lang: Language, won: SeasonWon) -> str:
    return lines(season_name(lang, won.season), *(_place(lang, place) for place in won.podium))


def _place(lang: Language, place: SharedPlace) -> str:
    names = words.name_list(lang, (each.name for each in place.named), place.others)
    first = place.named[0]
    return f"{words.MEDALS[first.rank]} {names} {lang.signed(int(first.score))}"


def _tournament(lang: Language, won: TournamentWon) -> str:
    name, prize, entrants, _ = won.winner
    heading = lang.plural(
        "Tournament of {count} player · {date}",
        "Tournament of {count} players · {date}",
        entrants,
        date=words.moment(won.ended_at, "d"),
    )
    winner = words.named(lang, name)
    if prize:
        winner = lang.say("{name} won {chips}", name=winner, chips=lang.chips(prize))
    return lines(heading, f"🏆 {winner}")
