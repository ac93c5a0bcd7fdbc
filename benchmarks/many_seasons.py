"""With 200,000 players on every board of a week and a month: seasons and champions. Each has 50 ms."""

from contextlib import closing

from benchmarks import report, stock
from benchmarks.many_wallets import hold_to_limit, request, timed
from bot.casino.players import champions, standings
from bot.casino.transaction import House
from bot.model.periods import Period, season_on, seasons_on
from bot.model.request import DAY
from bot.store import rankings, schema
from bot.store.connection import open_reader
from bot.store.rankings import Ranking

NOW = 1_800_014_400
TODAY = NOW // DAY
YEARS, FULL_MONTHS, PAST_PLAYERS = 10, 3, 1000
TOURNAMENTS, ENTRANTS = 520, 1000
HOUSE = House(clock=lambda: NOW)

_NUMBERS = "WITH RECURSIVE each (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM each WHERE n < :count)"
_WALLETS = f"""{_NUMBERS} INSERT INTO wallets (id, server, user, name)
    SELECT n, :server, n, 'Player ' || n FROM each"""
_SEASON = f"""{_NUMBERS}
    INSERT INTO seasons (wallet, period, server, rounds, won, moves, best_moves, accuracy)
    SELECT n, :key, :server, 50 + n * 31 % 400, (n * 7919 % 20001 - 10000) * 100, 5000,
           2500 + n * 7919 % 2500, 0.5 + n * 7919 % 2500 / 5000.0 FROM each"""
_TOURNAMENTS = f"""{_NUMBERS} INSERT INTO tournaments (id, server, channel, rules, starts_in, minutes, hands,
        final_hands, buy_in, prize, stage, announced, opened_at, ended_at)
    SELECT n, :server, 1, '', 10, 15, 10, 5, 0, 0, 'over', 1, 0, :now - (:count - n) * 7 * {DAY} FROM each"""
# The winner is the last of each tournament's entrants, and so takes longest to find.
_ENTRANTS = f"""{_NUMBERS} INSERT INTO entrants (tournament, wallet, stack, chips, place)
    SELECT id, n, id * :count + n, 0, :count + 1 - n FROM tournaments, each"""


def fill(path):
    """Directly in SQL, as playing so many rounds would take days."""
    with closing(schema.open_current(path)) as db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -262144")
        db.execute("BEGIN")
        server = {"server": stock.BIG_SERVER}
        db.execute(_WALLETS, server | {"count": stock.BIG_SERVER_WALLETS})
        keys = {each.key for days in range(YEARS * 365) for each in seasons_on(TODAY - days)}
        full = {seasons_on(TODAY)[0].key, *sorted(key for key in keys if "W" not in key)[-FULL_MONTHS - 1 :]}
        for key in sorted(keys):
            count = stock.BIG_SERVER_WALLETS if key in full else PAST_PLAYERS
            db.execute(_SEASON, server | {"key": key, "count": count})
        db.execute(_TOURNAMENTS, server | {"count": TOURNAMENTS, "now": NOW})
        db.execute(_ENTRANTS, {"count": ENTRANTS})
        db.execute("COMMIT")


def cases(db):
    """A board's middle page is the farthest from either end."""
    for period in (Period.WEEK, Period.MONTH):
        season = season_on(period, TODAY).key
        for by in (Ranking.WINNINGS, Ranking.ROUNDS, Ranking.ACCURACY):
            board = rankings.Leaderboard(stock.BIG_SERVER, by, season)
            size = board.size(db)
            (last,) = board.page(db, 1, size - 1)
            for name, number in (("first", 0), ("middle", size // 2 // standings.TOP_PAGE)):
                title = f"top of the {period} by {by} of {size:,}, {name} page"
                yield title, standings.top, request(last.user, NOW), by, number, period
    reader = request(ENTRANTS, NOW)
    for name, number in (("first", 0), ("last", (TOURNAMENTS + YEARS * 12 - 1) // champions.PAGE)):
        yield f"champions, {name} page", champions.champions, reader, number
    yield "stats with titles", standings.standing, reader, reader.person


def main():
    path = stock.FOLDER / "seasons.db"
    if not path.exists():
        stock.FOLDER.mkdir(parents=True, exist_ok=True)
        (unfinished := path.with_suffix(".part")).unlink(missing_ok=True)
        fill(unfinished)
        unfinished.rename(path)
    report.machine()
    with closing(open_reader(path)) as db:
        print(f"{db.execute('SELECT count(*) FROM seasons').fetchone()[0]:,} season rows")
        times = {name: timed(path, *case, house=HOUSE) for name, *case in cases(db)}
    hold_to_limit(times)


if __name__ == "__main__":
    main()
