"""Telling a player of each feature once, at a moment when it helps."""

from enum import StrEnum
from typing import NamedTuple

from bot.casino.economy.bank import daily_of
from bot.casino.game import Game
from bot.casino.play import grades
from bot.casino.play.seasons import Marks
from bot.casino.transaction import Transaction
from bot.coach.grading import Verdict, judge
from bot.coach.table import Variant
from bot.engine.chips import Chips
from bot.engine.rules import Move, Rules
from bot.store import puzzles, stats, wallets
from bot.store.wallets import Wallet

NEW_FOR_ROUNDS = 200
GROSS_COST = 0.1
"""Of the bet. Standing on a hard 4 costs more, and standing on 16 against a 7 less."""


class Feature(StrEnum):
    DAILY = "daily"
    REVIEW = "review"
    PUZZLE = "puzzle"
    DUELS = "duels"


class Blunder(NamedTuple):
    mistake: Verdict
    rules: Rules
    bet: Chips


def introduce(tx: Transaction, game: Game, marks: Marks | None) -> Game:
    """Choose the feature, if any, that the result of a solo round mentions."""
    player = game.players[0]
    wallet, told = player.wallet, player.wallet.told.split()
    if len(told) == len(Feature) or game.timed_out(0):
        return game
    if (totals := stats.find(tx.db, wallet.id)).rounds > NEW_FOR_ROUNDS:
        return game
    net, slipped = game.round.net(0), marks is not None and marks.best < marks.moves
    # The numbers of rounds keep them apart, and leave the first few to the game itself.
    timely = {
        Feature.DAILY: totals.rounds >= 3 and net < 0 and _has_yet_to_claim(tx, game, wallet),
        Feature.REVIEW: totals.rounds >= 8 and slipped and totals.moves - totals.best_moves >= 3,
        Feature.PUZZLE: totals.rounds >= 15 and not slipped and not puzzles.has_tried(tx.db, wallet.id),
        Feature.DUELS: totals.rounds >= 25 and net > 0 and totals.streak >= 2,
    }
    if not (due := [feature for feature, now in timely.items() if now and feature not in told]):
        return game
    wallet = wallets.save_told(tx.db, wallet._replace(told=" ".join([*told, due[0]]), told_in=game.id))
    return game.with_player(0, player._replace(wallet=wallet))


def introduced_by(game: Game) -> Feature | None:
    wallet = game.players[0].wallet
    return Feature(wallet.told.split()[-1]) if wallet.told_in == game.id else None


def first_blunder(tx: Transaction, before: Game, seat: int, move: Move) -> Blunder | None:
    """The one note on a gross mistake, for a player who has yet to choose about tips."""
    player, rules = before.players[seat], before.row.rules
    wallet = player.wallet
    if not before.kind.hints or wallet.had_note or wallet.tips_off or grades.gets_tips(before, seat):
        return None
    table = tx.house.values.get(Variant.of(rules))
    spot = grades.spot_of(before.round, seat, short=wallet.balance < player.bet)
    if not (table and spot) or (mistake := judge(table, rules, spot, move)).cost < GROSS_COST:
        return None
    wallets.save_had_note(tx.db, wallet.id)
    return Blunder(mistake, rules, player.bet)


def _has_yet_to_claim(tx: Transaction, game: Game, wallet: Wallet) -> bool:
    """A player who is out of chips is offered them anyway."""
    in_play = wallet.balance >= game.settings.min_bet
    return in_play and not wallet.daily_day and daily_of(tx, wallet, game.settings, tx.now).ready
