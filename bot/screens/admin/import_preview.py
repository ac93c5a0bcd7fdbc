"""Imports, resets and exports. The previews are plain text, for Discord and the terminal alike."""

from pathlib import Path

from bot.casino.admin.imports import Preview, Replaced
from bot.engine.chips import MAX_BALANCE
from bot.files.types import MAX_ROWS, BadFile, Balances
from bot.screens import words
from bot.screens.admin import file_problems
from bot.screens.language import ENGLISH
from bot.screens.notices import confirmation
from bot.screens.screen import Action, File, Screen, Tone, lines
from bot.store.bulk import Present

TOO_LARGE = Screen(
    "That file would be too large for Discord. The host can make it with `blackjack-bot export balances`.",
    tone=Tone.NOTICE,
)
NOT_FETCHED = Screen("Discord would not give me that file. Nothing was changed; try again.", tone=Tone.NOTICE)


def export(csv: bytes) -> Screen:
    return Screen("This server's balances.", file=File("balances.csv", csv))


def bad_file(problem: BadFile) -> Screen:
    return Screen(f"{words.literal(file_problems.describe(problem))}\nNothing was changed.", tone=Tone.NOTICE)


def import_summary(preview: Preview, read: Balances) -> list[str]:
    before = preview.before
    return [
        f"{words.counted(before.wallets, 'wallet')} to set, {before.new:,} of them new.",
        _totals(preview),
        *_open_rounds(preview),
        *file_problems.notes(read),
        *_undo_limits(before),
    ]


def ask_to_import(preview: Preview, read: Balances) -> Screen:
    text = lines(
        "**Import these balances?** They replace what these members have now.",
        *(f"- {words.literal(line)}" for line in import_summary(preview, read)),
    )
    return Screen(text, confirmation(ENGLISH, "Import", Action.IMPORT, preview.ticket), Tone.NOTICE)


def ask_to_reset(preview: Preview) -> Screen:
    text = lines(
        "**Reset this server's casino?**",
        f"- {words.counted(preview.before.wallets, 'wallet')} back to the starting chips.",
        f"- {_totals(preview)}",
        "- Stats and rankings start again, for good. Breaks, bars and past rounds stay.",
        *(f"- {line}" for line in _open_rounds(preview)),
        *(f"- {line}" for line in _undo_limits(preview.before)),
    )
    return Screen(text, confirmation(ENGLISH, "Reset everyone", Action.RESET, preview.ticket), Tone.NOTICE)


def replaced(done: Replaced) -> Screen:
    text = f"{_done(done)} Keep this file: importing it puts the old balances back."
    return Screen(text, tone=Tone.GOOD, file=File("replaced-balances.csv", done.csv))


def replaced_on_host(done: Replaced, saved: Path) -> Screen:
    text = f"{_done(done)} Discord would not take the old balances, so the host has them as `{saved.name}`."
    return Screen(text, tone=Tone.GOOD)


def _done(done: Replaced) -> str:
    return f"Done: {words.counted(done.wallets, 'wallet')} set."


def _totals(preview: Preview) -> str:
    return f"Their total goes from {words.chips(preview.before.total)} to {words.in_chips(preview.after)}."


def _open_rounds(preview: Preview) -> list[str]:
    if not preview.open_rounds:
        return []
    rounds, stakes = words.counted(preview.open_rounds, "open round"), words.in_chips(preview.open_stakes)
    return [f"First, {rounds} with {stakes} at stake will be played out, as if the players were idle."]


def _undo_limits(before: Present) -> list[str]:
    limits = []
    if before.over_limit:
        limits.append(
            f"The file of old balances cannot put back {words.counted(before.over_limit, 'wallet')} above"
            f" the limit of {words.in_chips(MAX_BALANCE)}."
        )
    if before.wallets > MAX_ROWS:
        limits.append(f"The file of old balances will be over {MAX_ROWS:,} rows, so must go back in parts.")
    return limits
