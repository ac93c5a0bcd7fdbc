"""The labels of the choices in `/chips top`, `/chips break` and `/casino bar`."""

from bot.casino.players.breaks import Length
from bot.model.periods import Period
from bot.screens.language import later
from bot.store.rankings import Ranking

RANKING_LABELS = {
    Ranking.BALANCE: later("balance"),
    Ranking.WINNINGS: later("winnings"),
    Ranking.ROUNDS: later("rounds"),
    Ranking.ACCURACY: later("accuracy"),
}
PERIOD_LABELS = {
    Period.WEEK: later("this week"),
    Period.MONTH: later("this month"),
    Period.ALL_TIME: later("all time"),
    Period.LAST_WEEK: later("last week"),
    Period.LAST_MONTH: later("last month"),
}
LENGTH_LABELS = {
    Length.DAY: later("a day"),
    Length.WEEK: later("a week"),
    Length.MONTH: later("a month"),
    Length.YEAR: later("a year"),
}
