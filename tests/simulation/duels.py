"""Several duels at once, played at random, with restarts, bars and absent players.

As with tournaments, only invariants are checked here.
"""

from collections import Counter
from contextlib import suppress
from random import Random

from bot.casino import agenda
from bot.casino.admin import imports, moderation
from bot.casino.admin.audit import audit
from bot.casino.contests import challenges, duels, final
from bot.casino.contests.challenges import Made
from bot.casino.play import sealing, views
from bot.casino.transaction import House
from bot.chat.round_messages import round_screen
from bot.engine.chips import CHIP
from bot.engine.rules import Move
from bot.model.refusals import Refusal
from bot.model.request import DAY
from bot.store import pending, schema, tournaments
from bot.store.tournaments import Stage
from tests.simulation.crowd import PEOPLE
from tests.simulation.drawing import check_limits
from tests.simulation.model.verdicts import same
from tests.support.club import MOD, SERVER, Clock, Club, show_all

_PLAYERS = [MOD, *[each for each in PEOPLE if each != MOD][:5]]


def simulate_duels(path, seed, actions):
    """How often each kind of thing happened."""
    run = _Run(path, seed)
    try:
        for _ in range(actions):
            with suppress(Refusal):
                run.act()
            run.tick()
        run.check_results()
    except AssertionError as error:
        raise AssertionError(f"Seed {seed} failed: {error}") from error
    finally:
        run.club.db.close()
    return run.tally


class _Run:
    def __init__(self, path, seed):
        self.path, self.random, self.tally, self.offers = path, Random(seed), Counter(), [0]
        self.club = Club(schema.open_current(path), House(clock=Clock(), entropy=self.random.randbytes))
        self.club.delivering = False
        for person in _PLAYERS:
            self.club.do(MOD, moderation.grant, person, "9k")

    def act(self):
        club, chance, pick = self.club, self.random.random(), self.random.choice
        person = pick(_PLAYERS)
        if chance < 0.01:
            self._restart()
        elif chance < 0.016 and person != MOD:
            club.do(MOD, moderation.bar, person, True)
            club.do(MOD, moderation.bar, person, False)
        elif chance < 0.018:
            club.do(MOD, imports.apply_import, club.do(MOD, imports.preview_import, "{}", 0).ticket, "{}")
        elif chance < 0.05:
            club.clock.now += 20  # everyone has looked away
        elif chance > 0.15 and (duel := club.work(duels.of_player, SERVER, person.user)):
            self._play(person, club.do(person, views.present, duel.round))
        elif pick([True, False]):
            made = club.do(person, challenges.make, pick([None, *_PLAYERS]), pick([None, "33", "33"]))
            if isinstance(made, Made):
                self.offers.append(made.challenge.id)
            else:
                self.tally["crossed"] += 1
        else:
            club.do(person, challenges.accept, pick(self.offers[-3:]))

    def _play(self, person, view):
        pick = self.random.choice
        if view.dealer:
            self.club.do(person, duels.play, view.id, view.step, pick([*Move, Move.STAND, Move.STAND]))
        else:
            self.club.do(person, final.bet, view.id, pick(["50", "333", "max", "max", 500 * CHIP]))

    def _restart(self):
        club = self.club
        club.db.close()
        club.db = schema.open_current(self.path)
        club.clock.now += self.random.choice([1, 700, 2 * DAY])
        club.work(sealing.reseal)
        club.work(agenda.reopen)
        same("rounds that are due after a restart", club.due_rounds(), [])
        self.tally["restart in a duel"] += len(tournaments.open_duels(club.db, SERVER))

    def tick(self):
        club = self.club
        for round_id in club.due_rounds():
            same("a round timed out unseen", pending.find(club.db, round_id).unseen, None)
            self.tally["time-out"] += 1
        club.do_due_work()
        if self.random.random() < 0.5:
            self._show()
        playing = [
            each.user
            for duel in tournaments.open_duels(club.db, SERVER)
            for each in tournaments.entrants(club.db, duel.id)
        ]
        same("players in two duels", len(playing), len(set(playing)))
        self.tally["three at once"] += len(playing) == 6
        held = club.db.execute("SELECT sum(balance) FROM wallets WHERE NOT tournament OR user IS NULL")
        same("the chips in wallets and pools", held.fetchone(), (len(_PLAYERS) * 10_000 * CHIP,))

    def _show(self):
        club, messages = self.club, []
        for round_id in pending.round_ids(club.db):
            view = club.work(views.to_paint, round_id)[0]
            check_limits(round_screen(view))
            messages.append(view.contest.duel.id)
            if view.ended:
                same("a duel that is left with no round", view.contest.duel.stage is Stage.FINAL, False)
                club.work(views.painted, round_id)
        same("duels with two messages", len(messages), len(set(messages)))
        club.work(show_all)

    def check_results(self):
        club, due = self.club, Counter()
        same("the audit", club.work(audit).findings, [])
        for (number,) in club.db.execute("SELECT id FROM tournaments").fetchall():
            duel, players = tournaments.by_id(club.db, number), tournaments.entrants(club.db, number)
            outcome, winner = _outcome(duel, *players)
            same("the winner", duel.winner, winner and winner.wallet)
            self.tally[outcome] += 1
            for each in players if winner or outcome == "open" else ():
                due[each.user] += duel.terms.buy_in * (1 if each == winner else -1)
        for person in _PLAYERS:
            same(f"{person.name}'s chips", club.chips(person), 10_000 + due[person.user] / CHIP)


def _outcome(duel, first, second):
    if duel.stage is not Stage.OVER:
        return "open" if duel.stage is Stage.FINAL else "called off", None
    if first.forfeited or second.forfeited:
        return "forfeit", second if first.forfeited else first
    stacks, rounds = (first.final[-1], second.final[-1]), len(first.final) - 1
    same("it ended too soon or too late", rounds == 5 or (rounds < 5 and min(stacks) < CHIP), True)
    if stacks[0] == stacks[1] or max(stacks) < CHIP:
        return "tie", None
    return "won" if rounds == 5 else "won early", first if stacks[0] > stacks[1] else second
