"""Imports, resets and exports. An import's summary is plain text, for Discord and the terminal alike."""

from collections.abc import Callable, Sequence
from pathlib import Path

from bot.casino.admin.imports import Preview, Replaced, UndoPreview
from bot.files.types import BadFile, Balances, FileField, Problem
from bot.screens import words
from bot.screens.admin import file_problems
from bot.screens.language import Language, later
from bot.screens.notices import confirmation
from bot.screens.screen import (
    Action,
    Button,
    File,
    Menu,
    Option,
    Rows,
    Screen,
    Tone,
    button_id,
    dotted,
    emoji_as_names,
    lines,
)

_MOST_OPTIONS = 25
_SAMPLE = 20
"""Characters."""
_CAN_BE_UNDONE = later("For a week, Undo can put the old balances back.")


def export(lang: Language, csv: bytes) -> Screen:
    return Screen(lang.say("Here are this server's balances."), file=File("balances.csv", csv))


def too_large(lang: Language) -> Screen:
    text = lang.say(
        "That file would be too large for Discord. The host can make it with `blackjack-bot export balances`."
    )
    return Screen(text, tone=Tone.NOTICE)


def not_fetched(lang: Language) -> Screen:
    text = lang.say("Discord would not give me that file, so nothing was changed. Please try again.")
    return Screen(text, tone=Tone.NOTICE)


def bad_file(lang: Language, problem: BadFile, question: int) -> Screen:
    """`question` names the file, should a field be picked."""
    asks = problem.problem is Problem.UNCLEAR_FIELDS
    title = lang.say("Which is the balance?") if asks else lang.say("I cannot import that file")
    text = lines(
        f"### {title}",
        None if asks else _as_typed(file_problems.describe(lang, problem)),
        *_field_list(lang, problem.fields),
    )
    menu = _field_menu(lang, problem.fields, (), question)
    return Screen(text, tone=Tone.NOTICE, footer=lang.say("Nothing was changed."), menu=menu)


def import_summary(
    lang: Language, preview: Preview, read: Balances, escape: Callable[[str], str] = str
) -> list[str]:
    """`escape` is for the lines that quote the file."""
    before = preview.before
    return [
        lang.plural(
            "{count} wallet to set, {new} of them new.",
            "{count} wallets to set, {new} of them new.",
            before.wallets,
            new=lang.number(before.new),
        ),
        _totals(lang, preview),
        *_open_rounds(lang, preview),
        *map(escape, file_problems.notes(lang, read)),
        *[escape(file_problems.counted(lang, read))] * bool(read.counted),
    ]


def ask_to_import(lang: Language, preview: Preview, read: Balances, question: int) -> Screen:
    summary = import_summary(lang, preview, read, _as_typed)
    if read.left_out:
        summary.append(_as_typed(file_problems.left_out(lang, read)))
    summary += _beyond_the_menu(lang, read.fields)
    text = lines(
        "## " + lang.say("Import these balances?"),
        lang.say("They replace what these members have now."),
        *(f"- {line}" for line in summary),
    )
    return Screen(
        text,
        confirmation(lang, lang.say_as("button", "Import"), Action.IMPORT, preview.ticket),
        Tone.NOTICE,
        footer=lang.say(_CAN_BE_UNDONE),
        menu=_field_menu(lang, read.fields, read.counted, question),
    )


def ask_to_reset(lang: Language, preview: Preview) -> Screen:
    if preview.member:
        title = lang.say("Reset {name}?", name=words.mention(lang, preview.member))
        effects = [
            _totals(lang, preview),
            lang.say("Their stats start again, **for good**, and so do their week and their month."),
        ]
        label = lang.say("Reset this member")
        rows = confirmation(lang, label, Action.RESET_MEMBER, preview.ticket, str(preview.member))
    else:
        title = lang.say("Reset the casino?")
        effects = [
            lang.plural(
                "{count} wallet goes back to the starting chips.",
                "{count} wallets go back to the starting chips.",
                preview.before.wallets,
            ),
            _totals(lang, preview),
            lang.say("Stats and rankings start again, **for good**, and so do this week and this month."),
        ]
        rows = confirmation(lang, lang.say("Reset everyone"), Action.RESET, preview.ticket)
    effects += [lang.say("Breaks, bars, champions and past rounds stay."), *_open_rounds(lang, preview)]
    return _question(title, effects, rows, lang.say(_CAN_BE_UNDONE))


def ask_to_undo(lang: Language, asked: UndoPreview) -> Screen:
    preview = asked.preview
    effects = (
        lang.plural(
            "{count} wallet goes back to how it was on {time}.",
            "{count} wallets go back to how they were on {time}.",
            preview.before.wallets,
            time=words.moment(asked.made_at),
        ),
        dotted(words.mention(lang, preview.member) if preview.member else None, _totals(lang, preview)),
        *[never_used(lang, asked)] * bool(asked.never_used),
        lang.say("Chips that were won, lost or given since then no longer count."),
        lang.say("Stats and rankings that a reset has cleared **do not return**."),
        *_open_rounds(lang, preview),
    )
    rows = confirmation(lang, lang.say("Undo"), Action.UNDO, preview.ticket, str(asked.number))
    return _question(lang.say("Put the old balances back?"), effects, rows)


def never_used(lang: Language, asked: UndoPreview) -> str:
    return lang.plural(
        "{count} wallet that the import made has never been used, and is removed.",
        "{count} wallets that the import made have never been used, and are removed.",
        asked.never_used,
    )


def _question(title: str, effects: Sequence[str], rows: Rows, footer: str | None = None) -> Screen:
    return Screen(lines(f"## {title}", *(f"- {effect}" for effect in effects)), rows, Tone.NOTICE, footer)


def undo_button(lang: Language, number: int | None) -> Rows:
    return [] if number is None else [[Button(lang.say("Undo"), button_id(Action.ASK_UNDO, number))]]


def replaced(lang: Language, done: Replaced) -> Screen:
    text = lines(f"### {wallets_set(lang, done)}", lang.say("This file has the balances that were replaced."))
    return Screen(text, undo_button(lang, done.undo), Tone.GOOD, file=File("replaced-balances.csv", done.csv))


def replaced_on_host(lang: Language, done: Replaced, saved: Path) -> Screen:
    text = lines(
        f"### {wallets_set(lang, done)}",
        lang.say(
            "Discord would not take the old balances, so the host has them as `{file}`.", file=saved.name
        ),
    )
    return Screen(text, undo_button(lang, done.undo), Tone.GOOD)


def wallets_set(lang: Language, done: Replaced) -> str:
    return lang.plural("Done: {count} wallet set.", "Done: {count} wallets set.", done.wallets)


def _as_typed(text: str) -> str:
    return words.literal(emoji_as_names(text))


def _sample(field: FileField) -> str:
    return file_problems.printable(field.sample, _SAMPLE)


def _field_list(lang: Language, fields: Sequence[FileField]) -> list[str]:
    if not fields:
        return []
    return [
        lang.say("These fields hold numbers. Pick the balance below, or pick several to add them up."),
        *(
            f"- **{_as_typed(_label(field))}** · {_as_typed(_sample(field))}"
            for field in fields[:_MOST_OPTIONS]
        ),
        *_beyond_the_menu(lang, fields),
    ]


def _beyond_the_menu(lang: Language, fields: Sequence[FileField]) -> list[str]:
    # Translators: "chips" is a name to be typed in a file, so it stays in English.
    advice = lang.say("Not every field fits the menu. If yours is missing, rename it to chips in the file.")
    return [advice] * (len(fields) > _MOST_OPTIONS)


def _label(field: FileField) -> str:
    return file_problems.field_name(field).strip() or "?"  # Discord refuses an empty one


def _field_menu(
    lang: Language, fields: Sequence[FileField], counted: Sequence[FileField], question: int
) -> Menu | None:
    """An option's value is its place in `fields`, as a name may be too long for one."""
    options = [
        Option(
            _label(field),
            str(place),
            lang.say("For example, {value}", value=_sample(field)),
            chosen=field in counted,
        )
        for place, field in enumerate(fields[:_MOST_OPTIONS])
    ]
    prompt = lang.say("Pick the fields to count")
    return Menu(button_id(Action.IMPORT_FIELDS, question), prompt, options, len(options)) if options else None


def _totals(lang: Language, preview: Preview) -> str:
    before, after = lang.amount(preview.before.total), lang.chips(preview.after)
    if preview.member:
        return lang.say("Their balance goes from {before} to {after}.", before=before, after=after)
    # Translators: the sum of the wallets that are about to be set.
    return lang.say("Their total goes from {before} to {after}.", before=before, after=after)


def _open_rounds(lang: Language, preview: Preview) -> list[str]:
    warning = lang.plural(
        "First, {count} open round with {chips} at stake will be played out, as if the players were idle.",
        "First, {count} open rounds with {chips} at stake will be played out, as if the players were idle.",
        preview.open_rounds,
        chips=lang.chips(preview.open_stakes),
    )
    tournament = lang.say("The open tournament will be called off first, and its buy-ins returned.")
    duels = lang.say("Open duels will be called off first. If you are playing in one, you forfeit it.")
    if preview.member:
        tournament = lang.say("They will be taken out of the open tournament first.")
        duels = lang.say("Their duel will be called off first. If you are playing in it, you forfeit it.")
    warnings = ((warning, preview.open_rounds), (tournament, preview.tournament), (duels, preview.duels))
    return [text for text, applies in warnings if applies]
