import pytest

from bot.engine.rules import Move
from tests.simulation.duels import simulate_duels
from tests.simulation.run import simulate
from tests.simulation.tournaments import simulate_tournaments
from tests.simulation.year import simulate_year

MISHAPS = [
    "repeat",
    "clock jump forward",
    "clock jump back",
    "round given up unseen",
    "shown too late to count",
    "undone by: failed commit",
    "undone by: transaction lost at the commit",
    "undone by: transaction lost in a batch",
    "undone by: crash in a use case",
]
SOLO = [
    *(f"solo {move}" for move in Move),
    *("solo round", "solo again", "solo time-out", "solo stale press", "hand shown again", "hint", "proof"),
    *("commitment kept", "restart with a hand open", "late grading", "refused: NotYourHand"),
]
TABLES = [
    *(f"table {move}" for move in Move),
    *("lobby", "join", "leave", "lobby closed", "unseated", "deal", "table of 1", "table of 7"),
    *("choice noted", "choice changed", "choice played", "played out at once"),
    *("lobby time-out", "insurance time-out", "turn time-out", "deadline beaten", "table stale press"),
    *("all answered", "late for the deal", "bet changed"),
    *("table again, opening", "table again, joining", "restart with a table open", "last edit"),
    *("refused: NotSeated", "refused: NothingToDecide", "refused: TableFull", "refused: SeatedAtTable"),
]
ECONOMY = [
    *("daily", "gift", "grant", "take", "bar", "bar lifted", "break", "deletion", "return", "sweep"),
    *("import", "reset", "handed-back file imported", "rule change", "settings change", "secrets retired"),
    *(
        "played out before balances were replaced",
        "refused: DailySpent",
        "refused: Barred",
        "refused: OnBreak",
        "refused: AlreadyDone",
    ),
]


@pytest.mark.parametrize(
    ("mix", "actions", "kinds"),
    [("everything", 4000, [*SOLO, *ECONOMY]), ("tables", 4000, TABLES)],
    ids=["everything", "tables"],
)
async def test_the_books_agree_with_the_model(tmp_path, mix, actions, kinds):
    tally = await simulate(tmp_path / "casino.db", 1, actions, mix)

    # A casino that refused everything, or a crowd that tried nothing, would agree with the model too.
    assert [kind for kind in [*kinds, *MISHAPS] if not tally[kind]] == []
    assert tally["record verified"] > 100 and tally["no hole card"] > 5
    assert tally["commits"] < actions / 2, "actions should share commits"


async def test_a_seed_gives_the_same_run_every_time(tmp_path):
    first, again, other = [
        await simulate(tmp_path / f"{n}.db", seed, 300) for n, seed in enumerate([5, 5, 6])
    ]

    assert first == again != other


def test_tournaments_keep_their_invariants_through_restarts_and_absences(tmp_path):
    tally = simulate_tournaments(tmp_path / "casino.db", 1, 25)

    stages = ("entry", "heats", "final")
    kinds = [*(f"restart in {each}" for each in stages), *(f"bar in {each}" for each in stages)]
    kinds += ["absent in heats", "absent in final", "over", "called_off", "prize shared"]
    assert [kind for kind in kinds if not tally[kind]] == []


def test_duels_keep_their_invariants_through_restarts_bars_and_absences(tmp_path):
    tally = simulate_duels(tmp_path / "casino.db", 1, 2500)

    kinds = ["won", "won early", "tie", "forfeit", "called off", "crossed", "three at once", "time-out"]
    assert [kind for kind in [*kinds, "restart in a duel"] if not tally[kind]] == []


def test_a_years_posts_seasons_and_series_agree_with_what_was_played(club, values):
    club.house.values[values.variant] = values
    tally = simulate_year(club, 1, "America/New_York")

    kinds = ["quiet morning", "post during a break", "restart", "over", "called_off", "missed", "paused"]
    assert [kind for kind in kinds if not tally[kind]] == []
    assert tally["post"] > 200 and tally["week honoured"] > 30 and tally["month honoured"] > 8
