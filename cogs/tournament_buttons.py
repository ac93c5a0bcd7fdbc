"""The buttons of a tournament: its board, its heats, its final and its moderators' panel."""

from bot.casino.contests import entry, final, heats, stages
from bot.casino.play import views
from bot.casino.play.stacks import Heat
from bot.casino.play.views import View
from bot.casino.receipts import Ticket
from bot.casino.transaction import settings_here
from bot.chat.call import Answer, Call
from bot.chat.channels import cannot_post_here
from bot.chat.router import button
from bot.engine.chips import CHIP, Chips
from bot.screens.admin import calendar_page
from bot.screens.contests import tournament_board, tournament_rounds
from bot.screens.screen import Action, button_id
from bot.store.tournaments import Stage
from cogs.base import Cog, log_change


class TournamentButtons(Cog):
    async def open_or_show(
        self, call: Call, chosen: dict[str, int], reason: str | None, at: str | None
    ) -> None:
        board, new = await call.run(
            stages.open_or_show, chosen, reason, cannot_post_here(call.interaction), at
        )
        if new:
            log_change(call, f"opened tournament {board.id}")
        else:
            self.bot.boards.check(board.id)
        screen = (tournament_board.opened if new else tournament_board.panel)(call.language, board)
        if at:
            zone = (await call.read(settings_here)).zone.name
            screen = screen._replace(footer=calendar_page.zone_note(call.language, zone))
        await call.reply(screen)

    @button(Action.NEXT_STAGE)
    async def next_stage(self, call: Call, number: int, stage: Stage) -> None:
        board = await call.run(stages.next_stage, number, stage, long=True)
        log_change(call, f"ended the {stage} of tournament {number}")
        await call.edit(tournament_board.moved_on(call.language, board))

    @button(Action.ASK_CALL_OFF)
    async def ask_to_call_off(self, call: Call, number: int) -> None:
        # In a message of its own, so that a double tap cannot land on the confirmation.
        ticket = await call.read(stages.ask_to_call_off, number)
        await call.reply(tournament_board.ask_to_call_off(call.language, ticket, number))

    @button(Action.CALL_OFF)
    async def call_off(self, call: Call, question: int, expires: int, number: int) -> None:
        board = await call.run(stages.confirm_call_off, Ticket(question, expires), number, long=True)
        log_change(call, f"called off tournament {number}")
        await call.edit(tournament_board.moved_on(call.language, board))

    @button(Action.ENTER)
    async def enter(self, call: Call, number: int) -> None:
        call.expect(Answer.PRIVATE)
        await call.reply(tournament_board.entered(call.language, await call.run(entry.enter, number)))

    @button(Action.WITHDRAW)
    async def withdraw(self, call: Call, number: int) -> None:
        call.expect(Answer.PRIVATE)
        await call.reply(tournament_board.withdrawn(call.language, await call.run(entry.withdraw, number)))

    @button(Action.PLAY_HEATS)
    async def play(self, call: Call, number: int) -> None:
        call.expect(Answer.PRIVATE)
        if isinstance(found := await call.run(heats.resume, number), Heat):
            await call.reply(tournament_rounds.heat_start(call.language, found))
        else:
            await self.post_round(call, found, private=True)

    @button(Action.HEAT_BET)
    async def bet_in_heats(self, call: Call, number: int, played: int, chips: int) -> None:
        if self.bot.double_taps.is_second_tap(call.request, costly=True):
            await self._show_heat(call, await call.read(heats.present, number))
        else:
            await self._show_heat(call, await call.run(heats.bet, number, played, str(chips), None))

    @button(Action.ASK_HEAT_BET)
    async def ask_for_heat_bet(self, call: Call, number: int, played: int) -> None:
        await call.ask(
            tournament_rounds.bet_form(call.language, button_id(Action.HEAT_BET_WITH, number, played))
        )

    @button(Action.HEAT_BET_WITH)
    async def bet_in_heats_with(self, call: Call, number: int, played: int) -> None:
        await self._show_heat(call, await call.run(heats.bet, number, played, *call.typed_bet))

    @button(Action.FINAL_BET)
    async def bet_in_final(self, call: Call, round_id: int, chips: int) -> None:
        await self._bet_in_final(call, round_id, chips * CHIP, None)

    @button(Action.ASK_FINAL_BET)
    async def ask_for_final_bet(self, call: Call, round_id: int) -> None:
        await call.ask(tournament_rounds.bet_form(call.language, button_id(Action.FINAL_BET_WITH, round_id)))

    @button(Action.FINAL_BET_WITH)
    async def bet_in_final_with(self, call: Call, round_id: int) -> None:
        await self._bet_in_final(call, round_id, *call.typed_bet)

    async def _bet_in_final(self, call: Call, round_id: int, amount: str | Chips, seed: str | None) -> None:
        if self.bot.double_taps.is_second_tap(call.request, costly=True):
            await self.show_shared(call, await call.read(views.present, round_id))
            return
        view, to_confirm = await call.run(final.bet, round_id, amount, seed)
        self.guard(call, view)
        if to_confirm:
            await call.reply(tournament_rounds.bet_noted(call.language, to_confirm))
        else:
            await self.show_shared(call, view)

    async def _show_heat(self, call: Call, found: View | Heat) -> None:
        if isinstance(found, Heat):
            await call.edit(tournament_rounds.heat_start(call.language, found))
        else:
            self.guard(call, found)
            await self.edit_round(call, found)
