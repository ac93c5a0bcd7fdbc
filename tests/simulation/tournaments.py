"""Tournaments played at random, with restarts and absent players.

Their cards and money go through the dealer that the model checks, so only invariants are checked here.
"""

from collections import Counter
from contextlib import suppress
from random import Random

from bot.casino import agenda
from bot.casino.admin import imports, moderation
from bot.casino.admin.audit import audit
from bot.casino.contests import entry, final, heats, scores, stages
from bot.casino.play import solo, tables, views
from bot.casino.play.stacks import Heat
from bot.casino.transaction import House
from bot.chat.round_messages import round_screen
from bot.engine.chips import CHIP
from bot.engine.rules import Move
from bot.model.refusals import Refusal
from bot.model.request import DAY
from bot.screens.contests import tournament_board, tournament_rounds
from bot.screens.language import ENGLISH
from bot.store import pending, schema, tournaments
from bot.store.tournaments import Stage
from tests.simulation.crowd import PEOPLE
from tests.simulation.drawing import check_limits
from tests.simulation.model.verdicts import same
from tests.support.club import MOD, SERVER, Clock, Club, show_all

_BETS = ["50", "50", "100", "333", "500", "max", "max", "7"]


def simulate_tournaments(path, seed, nights):
    """How often each kind of thing happened."""
    run = _Run(path, seed)
    try:
        for _ in range(nights):
            run.night()
    except AssertionError as error:
        raise AssertionError(f"Seed {seed} failed in tournament {run.number}: {error}") from error
    finally:
        run.club.db.close()
    return run.tally


class _Run:
    def __init__(self, path, seed):
        self.path, self.random, self.tally = path, Random(seed), Counter()
        self.club = Club(schema.open_current(path), House(clock=Clock(), entropy=self.random.randbytes))
        self.club.delivering, self.number = False, None
        for person in PEOPLE:
            self.club.do(MOD, moderation.grant, person, "100k")
        self.chips = self.club.work(audit).chips

    def night(self):
        club, pick = self.club, self.random.choice
        club.do(MOD, moderation.configure, {"decks": pick([1, 2, 6, 8])})
        terms = {"starts_in": 1, "minutes": pick([1, 4]), "hands": pick([1, 3]), "final_hands": pick([1, 4])}
        terms |= {"buy_in": pick([0, 100_00, 33_00]), "prize": pick([0, 1001_00])}
        self.number = club.do(MOD, stages.open_or_show, terms)[0].id
        self.people = self.random.sample(PEOPLE, pick([1, 3, 6, 12, 12]))
        self.absent = set(self.random.sample(self.people, len(self.people) // 4))
        for _ in range(5000):
            if (tournament := tournaments.open_in(club.db, SERVER)) is None:
                break
            with suppress(Refusal):
                self._act(tournament)
            self._tick()
        else:
            raise AssertionError("it never ended")
        self._check_result(terms)

    def _act(self, tournament):
        club, chance, person = self.club, self.random.random(), self.random.choice(self.people)
        if chance < 0.02:
            self._restart(tournament)
        elif chance < 0.026:
            club.do(MOD, moderation.bar, person, True)
            club.do(MOD, moderation.bar, person, False)
            self.tally[f"bar in {tournament.stage}"] += 1
        elif chance < 0.03:
            club.do(MOD, stages.next_stage, self.number, tournament.stage)
        elif chance < 0.031:
            club.do(MOD, imports.apply_import, club.do(MOD, imports.preview_import, "{}", 0).ticket, "{}")
            self.tally["import"] += 1
        elif tournament.stage is Stage.ENTRY or chance < 0.1:
            club.do(person, entry.enter if chance < 0.9 else entry.withdraw, self.number)
        elif person in self.absent:
            self.tally[f"absent in {tournament.stage}"] += 1
        elif tournament.stage is Stage.HEATS:
            self._play_heat(person)
        elif (view := club.do(person, views.present, tournament.round)).dealer:
            club.do(person, tables.play, view.id, view.step, self.random.choice(list(Move)))
        else:
            club.do(person, final.bet, view.id, self.random.choice(_BETS))

    def _play_heat(self, person):
        club, pick = self.club, self.random.choice
        if isinstance(found := club.do(person, heats.resume, self.number), Heat):
            check_limits(tournament_rounds.heat_start(ENGLISH, found))
            found = club.do(person, heats.bet, self.number, found.played, pick(_BETS))
        else:
            found = club.do(person, solo.play, found.id, found.step, pick(found.seats[0].affordable))
        if not isinstance(found, Heat):
            check_limits(round_screen(found.view))

    def _restart(self, before):
        """Only the file outlasts it, and the time that it takes belongs to no clock."""
        club = self.club
        had_left = club.work(scores.board, before).ends_at - club.clock.now
        club.db.close()
        club.db = schema.open_current(self.path)
        club.clock.now += self.random.choice([1, 700, 2 * DAY])
        club.work(agenda.reopen)
        same("rounds that are due after a restart", club.due_rounds(), [])
        if before.stage is Stage.HEATS and before.time_left:
            left = club.work(scores.to_show, self.number).ends_at - club.clock.now
            same("the heats have lost time", left < had_left, False)
        self.tally[f"restart in {before.stage}"] += 1

    def _tick(self):
        club = self.club
        if self.random.random() < 0.7:
            self._show()
        club.clock.now += self.random.choice([0, 0.5, 1, 3])
        for round_id in club.due_rounds():
            same("a round timed out unseen", pending.find(club.db, round_id).unseen, None)
        for timer in club.work(agenda.due):
            club.work(agenda.do, timer)
        held = "SELECT sum(balance) FROM wallets WHERE NOT tournament OR user IS NULL"
        prizes = "SELECT coalesce(sum(prize), 0) FROM tournaments WHERE stage = 'over'"
        same(
            "the chips in wallets and pools",
            club.db.execute(f"SELECT ({held}) - ({prizes})").fetchone(),
            (self.chips,),
        )

    def _show(self):
        club = self.club
        for round_id in pending.round_ids(club.db):
            view = club.work(views.to_paint, round_id)[0]
            check_limits(round_screen(view.view))
            if view.ended:
                club.work(views.painted, round_id)
        club.work(show_all)
        if board := club.work(scores.to_show, self.number):
            check_limits(tournament_board.board(ENGLISH, board))
            club.work(stages.board_shown, board.id, board.stage, 1)

    def _check_result(self, terms):
        club = self.club
        stage, entrants = (
            tournaments.find(club.db, self.number).stage,
            tournaments.entrants(club.db, self.number),
        )
        report = club.work(audit)
        same("the audit", (report.findings, report.open_seats, report.pools), ([], 0, 0))
        self.tally[stage.value] += 1
        ranked = sorted((each for each in entrants if each.place), key=lambda each: each.place)
        if stage is Stage.CALLED_OFF:
            same("places in one that was called off", ranked, [])
            return
        deserving = [each for each in entrants if each.hands and not each.forfeited]
        deserving.sort(
            key=lambda each: (
                not each.final,
                -sum(stack >= CHIP for stack in each.final),
                -sum(each.final[-1:]),
                -each.chips,
                each.id,
            )
        )
        same("the places", ranked, deserving)
        same(
            "the prizes", sum(each.prize for each in ranked), len(entrants) * terms["buy_in"] + terms["prize"]
        )
        self.tally["prize shared"] += ranked[-1] != ranked[0] and ranked[1].prize > 0
