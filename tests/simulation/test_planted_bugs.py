"""The simulation is worth something only if it fails when the casino is wrong."""

import re

import pytest

from bot.casino.economy import bank, gifts
from bot.casino.play import admission, clocks, solo
from bot.engine.round import Round
from bot.store import ledger, rounds, wallets
from bot.store.ledger import Kind
from tests.simulation.faults import Disk
from tests.simulation.run import Failure, simulate


def _leave_out(patch, kind):
    move = ledger.move

    def unless_of_that_kind(db, wallet, amount, of_kind, *rest, **links):
        return move(db, wallet, 0 if of_kind is kind else amount, of_kind, *rest, **links)

    patch(ledger, "move", unless_of_that_kind)


def a_double_is_not_debited(patch):
    _leave_out(patch, Kind.DOUBLE)


def a_lobby_stake_is_not_returned(patch):
    _leave_out(patch, Kind.REFUND)


def a_receipt_is_ignored(patch):
    patch(bank, "once", lambda _tx, _request, act: act())
    patch(gifts, "once", lambda _tx, _request, act: act())


def a_win_pays_a_hundredth_too_much(patch):
    # The audit asks the same engine, so it would agree.
    net = Round.net
    patch(Round, "net", lambda self, seat: net(self, seat) + (net(self, seat) > 0))


def the_daily_comes_twice(patch):
    daily_of = bank.daily_of
    patch(bank, "daily_of", lambda *arguments: daily_of(*arguments)._replace(due_at=None))


def a_secret_deals_twice(patch):
    save = wallets.save

    def with_the_old_secret(db, wallet):
        (old,) = db.execute("SELECT secret FROM wallets WHERE id = ?", (wallet.id,)).fetchone()
        return save(db, wallet._replace(secret=old or wallet.secret))

    patch(wallets, "save", with_the_old_secret)


def a_deal_swaps_the_committed_secret(patch):
    wallet_of = solo.wallet_of
    patch(solo, "wallet_of", lambda tx, *who: wallet_of(tx, *who)._replace(secret=tx.house.entropy(32)))


def a_break_or_a_bar_does_not_hold(patch):
    patch(admission, "check_restrictions", lambda *_: None)


def a_failed_commit_is_answered_as_done(patch):
    commit = Disk.commit

    async def quietly(disk, db):
        try:
            await commit(disk, db)
        except Exception:  # noqa: BLE001 - the bug
            await db.rollback()

    patch(Disk, "commit", quietly)


def a_restart_does_not_renew_deadlines(patch):
    patch(
        clocks,
        "KINDS",
        {name: kind._replace(turn_seconds=lambda _: 0) for name, kind in clocks.KINDS.items()},
    )


def a_clock_runs_before_the_round_is_shown(patch):
    patch(clocks, "UNSEEN_SECONDS", 0)


def a_grade_is_lost(patch):
    save_result = rounds.save_result
    patch(rounds, "save_result", lambda *result, graded: save_result(*result, graded=True))


@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (a_double_is_not_debited, "balances"),
        (a_lobby_stake_is_not_returned, "balance"),
        (a_receipt_is_ignored, "balance|though nothing forbids it"),
        (a_win_pays_a_hundredth_too_much, "balances"),
        (the_daily_comes_twice, "not refused with DailySpent"),
        (a_secret_deals_twice, "this secret has dealt before"),
        (a_deal_swaps_the_committed_secret, "commitment of the secret that dealt"),
        (a_break_or_a_bar_does_not_hold, "not refused with (OnBreak|Barred)"),
        (a_failed_commit_is_answered_as_done, "stored balances|open seats|the round's id, state"),
        (a_restart_does_not_renew_deadlines, "deadlines"),
        (a_clock_runs_before_the_round_is_shown, "timing out unseen"),
        (a_grade_is_lost, "the stats"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
async def test_a_planted_bug_is_caught_and_the_seed_is_named(tmp_path, monkeypatch, plant, complaint):
    plant(monkeypatch.setattr)

    with pytest.raises(Failure, match="--seed 1 --actions 2000") as caught:
        await simulate(tmp_path / "casino.db", 1, 2000)

    assert re.search(complaint, str(caught.value.__cause__))
