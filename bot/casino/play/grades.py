"""Grading a finished seat: at once if the coach's table is ready, else when it is."""

from collections.abc import Iterator

from bot.casino.game import Game, load
from bot.casino.play import habits, seasons
from bot.casino.play.seasons import Marks
from bot.casino.transaction import House, Transaction
from bot.coach.grading import Spot, Verdict, judge, most_telling
from bot.coach.table import ValueTable, Variant
from bot.engine.round import Phase, Round
from bot.engine.rules import INSURANCE_MOVES
from bot.store import drilled, rounds, stats
from bot.store.encoding import Decision

BACKLOG_BATCH = 50


def spot_of(now: Round, index: int, *, short: bool) -> Spot | None:
    """A seat's next decision as the coach may see it. `short` leaves out what takes a second bet."""
    seat = now.seats[index]
    if now.phase is Phase.INSURANCE and not seat.moves:
        return Spot(seat.hands[0].cards, now.upcard, INSURANCE_MOVES)
    if now.finished or (at := seat.in_play) is None:
        return None
    moves = tuple(move for move in seat.choices(now.rules) if not (short and seat.cost(move)))
    return Spot(seat.hands[at].cards, now.upcard, moves)


def count(tx: Transaction, game: Game, seat: int) -> Marks | None:
    """Add a finished seat's grades to its player's stats. None if the table is not ready."""
    table = tx.house.values.get(Variant.of(game.row.rules))
    if table is None:
        return None
    wallet, bet = game.players[seat].wallet.id, game.players[seat].bet
    edge_cost = table.house_edge(game.row.rules) * bet
    mistake_cost, moves, best_moves, hinted = 0.0, 0, 0, 0
    for decision, verdict in _verdicts(table, game, seat):
        if decision.hinted:
            hinted += 1
        else:
            moves += 1
            best_moves += not verdict.cost
            drilled.count(tx.db, wallet, habits.cell_of(verdict.spot), right=not verdict.cost)
        # A missed fine point is neither a mistake nor luck: it is the house's edge against the chart.
        edge_cost += verdict.forgone * bet
        if verdict.cost:
            mistake_cost += verdict.cost * bet
            habits.count(tx, wallet, verdict, bet)
    # Insurance that a player could not pay for was no decision of theirs.
    idle = sum(decision.forced and not decision.short for decision in game.players[seat].decisions)
    net = game.round.net(seat)
    stats.count_grade(tx.db, wallet, net, edge_cost, mistake_cost, moves, best_moves, hinted, idle)
    return Marks(moves + hinted + idle, best_moves)


def unhint(tx: Transaction, game: Game, seat: int, index: int) -> None:
    """Correct the stats for a move that has been graded as hinted, and was not."""
    player, table = game.players[seat], tx.house.values.get(Variant.of(game.row.rules))
    if table and player.decisions[index].hinted and rounds.is_graded(tx.db, game.id, player.wallet.id):
        earlier = sum(not decision.forced for decision in player.decisions[:index])
        _, verdict = list(_verdicts(table, game, seat))[earlier]
        stats.unhint(tx.db, player.wallet.id, best=not verdict.cost)
        seasons.count_late(tx, game.row, player.wallet.id, Marks(best=int(not verdict.cost)))


def gets_tips(game: Game, seat: int) -> bool:
    wallet = game.players[seat].wallet
    return bool(wallet.coaching or (game.row.private and not wallet.tips_off))


def tip(house: House, game: Game, seat: int) -> Verdict | None:
    """The mistake or fine point of a finished round that is most worth a mention."""
    if not (game.kind.hints and game.current and game.current.finished and gets_tips(game, seat)):
        return None
    table = house.values.get(Variant.of(game.row.rules))
    return most_telling(verdict for _, verdict in _verdicts(table, game, seat)) if table else None


def awaited_variants(tx: Transaction) -> set[Variant]:
    return {Variant.of(rules) for _, _, rules in rounds.ungraded(tx.db, BACKLOG_BATCH)}


def catch_up(tx: Transaction) -> None:
    """Grade some of the seats that were finished before their table was ready."""
    for round_id, wallet, rules in rounds.ungraded(tx.db, BACKLOG_BATCH):
        if Variant.of(rules) not in tx.house.values:
            continue
        game = load(tx, round_id)
        marks = count(tx, game, [player.wallet.id for player in game.players].index(wallet))
        if marks is not None:
            seasons.count_late(tx, game.row, wallet, marks)
            rounds.mark_graded(tx.db, round_id, wallet)


def decisions(game: Game, seat: int) -> Iterator[tuple[Decision, Spot]]:
    """The moves that a seat's player chose, each with what they faced."""
    faced = (before for mover, before in game.past if mover == seat)
    for decision, before in zip(game.players[seat].decisions, faced, strict=True):
        if not decision.forced:
            spot = spot_of(before, seat, short=decision.short)
            assert spot is not None
            yield decision, spot


def _verdicts(table: ValueTable, game: Game, seat: int) -> Iterator[tuple[Decision, Verdict]]:
    for decision, spot in decisions(game, seat):
        yield decision, judge(table, game.row.rules, spot, decision.move)
