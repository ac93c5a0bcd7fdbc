"""Each use case, and the model's function that takes the same arguments and says what it should do."""

from bot.casino import agenda
from bot.casino.admin import imports, moderation
from bot.casino.coaching import hints
from bot.casino.economy import bank, gifts
from bot.casino.play import clocks, grades, proofs, sealing, solo, tables, views
from bot.casino.players import breaks, preferences, privacy
from tests.simulation.model import bank as model_bank
from tests.simulation.model import chores
from tests.simulation.model import moderation as model_moderation
from tests.simulation.model import solo as model_solo
from tests.simulation.model import tables as model_tables

EXPECTATIONS = {
    solo.bet: model_solo.bet,
    solo.again: model_solo.again,
    solo.play: model_solo.play,
    solo.refill: model_solo.refill,
    hints.ask: model_solo.hint,
    preferences.choose: model_solo.set_coaching,
    proofs.prove: model_solo.prove,
    tables.open_lobby: model_tables.open_lobby,
    tables.join: model_tables.join,
    tables.stay: model_tables.stay,
    tables.leave: model_tables.leave,
    tables.deal: model_tables.deal,
    tables.play: model_tables.play,
    tables.again: model_tables.again,
    bank.balance: model_bank.balance,
    bank.claim_daily: model_bank.claim_daily,
    gifts.give: model_bank.give,
    breaks.ask: model_bank.ask_for_break,
    breaks.start: model_bank.start_break,
    privacy.ask_to_delete: model_bank.ask_to_delete,
    privacy.delete: model_bank.delete,
    moderation.configure: model_moderation.configure,
    moderation.set_channels: model_moderation.set_channels,
    moderation.grant: model_moderation.grant,
    moderation.take: model_moderation.take,
    moderation.bar: model_moderation.bar,
    imports.preview_import: model_moderation.preview_import,
    imports.apply_import: model_moderation.apply_import,
    imports.preview_reset: model_moderation.preview_reset,
    imports.reset: model_moderation.reset,
    agenda.do: lambda books, timer: chores.expire(books, timer.subject),
    clocks.note: chores.note,
    clocks.reopen: chores.reopen,
    sealing.retire_secrets: chores.retire_secrets,
    agenda.sweep: chores.sweep,
    grades.catch_up: chores.catch_up,
    views.painted: chores.painted,
}
