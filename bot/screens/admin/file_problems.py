"""Why a file was refused, and what to know about one that was read, as plain text."""

from collections.abc import Sequence

from bot.engine.chips import MAX_BALANCE
from bot.engine.record import FORMAT
from bot.files.types import (
    MAX_BYTES,
    MAX_DEPTH,
    MAX_RECORD,
    MAX_ROWS,
    BadFile,
    Balances,
    Example,
    FileField,
    Note,
    Problem,
    Remark,
)
from bot.screens.language import Language, later

_QUOTED = 40
_MOST_NAMES = 8

_PROBLEMS = {
    Problem.NOT_TEXT: later("This is not a text file. Use the CSV or JSON file itself."),
    Problem.BAD_JSON: later("The JSON is damaged at line {row}, near {value}. Get a fresh copy of the file."),
    Problem.CUT_SHORT: later("The JSON is cut short at line {row}. Get a whole copy of the file."),
    Problem.TOO_DEEP: later(
        "The JSON is nested more than {most_levels} levels deep. Use the file as first saved."
    ),
    Problem.KEY_TWICE: later("The JSON gives the key {value} twice in one object. Keep the right one."),
    Problem.TOO_LARGE: later("The file is larger than {most_megabytes} MB. Split it, and import each part."),
    Problem.TOO_MANY_ROWS: later("The file has more than {most_rows} rows. Split it, and import each part."),
    Problem.TOO_COSTLY: later(
        "Reading the file takes too much memory or time. Split it, or save just its ids and balances as CSV."
    ),
    Problem.WORKBOOK: later(
        "This is a workbook or an archive. Save the sheet as CSV, or unpack the file first."
    ),
    Problem.DATABASE: later(
        "This is a database, which only the bot's host can import, with the command blackjack-bot import. "
        "Give it to them, or save its table of balances as CSV and use that."
    ),
    Problem.NO_ROWS: later("The file holds no balances. It needs a row with a user id and an amount."),
    Problem.NO_IDS: later(
        "Row {row} has no user id: {value}. Names cannot be imported; "
        "add a column of Discord ids, which have 17 to 19 digits."
    ),
    # Translators: "chips" is a heading to be typed in a file, so it stays in English.
    Problem.NO_AMOUNTS: later("Row {row} has a user id but no amount. Add a column named chips."),
    # Translators: "user" is a heading to be typed in a file, so it stays in English.
    Problem.UNCLEAR_IDS: later(
        "Row {row} has ids in several columns. Name just one of them user, in a header row."
    ),
    # Translators: a field is a column or a key of the file, here and in the next text.
    Problem.UNCLEAR_FIELDS: later("It is unclear which field of the file holds the balance."),
    Problem.UNKNOWN_FIELD: later("No field of users' numbers is named {value}, or several are."),
    Problem.BAD_QUOTES: later(
        "Row {row} has a quotation mark that is misplaced or never closed. Mend that row."
    ),
    Problem.LONG_ROW: later(
        "Row {row} is far too long for a balance. Use a file with one user on each line."
    ),
    Problem.EXTRA_CELLS: later(
        "Row {row} has more cells than there are columns: {value}. "
        "Put quotation marks around any amount or name that holds the separator."
    ),
    Problem.MISSING_CELLS: later("Row {row} stops short: {value}. Complete it or remove it."),
    Problem.BAD_ID: later(
        "Row {row}: {value} is not a user id. Use the Discord id, which has 17 to 19 digits."
    ),
    Problem.BAD_SERVER: later("Row {row}: {value} is not a server id. Mend it, or remove the server column."),
    Problem.ROUNDED_ID: later(
        "Row {row}: the id {value} looks rounded, as by a spreadsheet, and lost digits cannot be guessed. "
        "Go back to the original file and keep its ids as text. If the id is exact, put a ' before it."
    ),
    Problem.USER_TWICE: later("Row {row} lists user {value} a second time. Keep one row for each user."),
    Problem.BAD_AMOUNT: later("Row {row}: {value} is not an amount. Write a number such as 1250 or 12.5."),
    # Translators: the mark is a point or a comma in a number, as in 1.250.
    Problem.UNCLEAR_MARK: later(
        "Row {row}: the mark in {value} could mean thousands or decimals. "
        "Write amounts without thousands marks and with at most two decimals."
    ),
    Problem.MIXED_MARKS: later(
        "Row {row}: {value} uses another decimal mark than the rows above. Write all amounts the same way."
    ),
    Problem.OTHER_SERVER: later(
        "Every balance in the file belongs to another server, such as {value}. "
        "To move them here, put this server's id in its place."
    ),
    Problem.NO_RECORD: later("The file holds no round record. Get one from /blackjack verify."),
    Problem.RECORD_TOO_LARGE: later(
        "From line {row}, no record ends within the size limit of {most_characters} characters."
    ),
    Problem.NEWER_FORMAT: later(
        "The record at line {row} has format {value}, newer than this release's format {newest_format}. "
        "Upgrade blackjack-bot."
    ),
    # Translators: {value} is the name of a key in the file, here and in the next text.
    Problem.MISSING_FIELD: later("The JSON at line {row} is not a round record: it has no {value}."),
    Problem.BAD_FIELD: later("The JSON at line {row} is not a round record: its {value} is not valid."),
}

_EMPTY_CELLS = {
    Problem.BAD_ID: later("Row {row} has no user id. Add the Discord id, which has 17 to 19 digits."),
    Problem.BAD_SERVER: later("Row {row} has no server id. Add it, or remove the server column."),
    Problem.BAD_AMOUNT: later("Row {row} has no amount. Write a number such as 1250 or 12.5."),
}

_REMARKS = {
    # Translators: both blanks are numbers of pages, as in "2 of 3".
    Remark.MISSING_PAGES: later(
        "Pages missing from the file: {count} of {value}. Their users are not imported."
    ),
    Remark.ONE_PAGE: later(
        "The list has exactly {count} users, so it is likely only the first page. Check for more."
    ),
    # Translators: {count} is a number of rows with examples, as in "1 (row 4)". "Infinity" is in the file.
    Remark.INFINITE: later("Skipped, as the balance is Infinity: {count}."),
    Remark.OVER_LIMIT: later("Skipped, as over the limit of {most_chips}: {count}."),
    Remark.NEGATIVE: later("Negative balances that become 0: {count}."),
    Remark.NEVER_SET: later("Accounts with no balance, which become 0: {count}."),
    Remark.NO_USER: later("Balances with no user id left out: {count}."),
    Remark.OTHER_SERVERS: later("Rows of other servers left out: {count}."),
    Remark.NO_SERVER: later("Balances that belong to no server left out: {count}."),
    Remark.GLOBAL_BANK: later("This bank is global, so it may list people who are not in this server."),
    Remark.SUSPECT_IDS: later("Ids that end in zeros, so check that no spreadsheet cut them: {count}."),
    Remark.SPILT_THOUSANDS: later("Amounts that a thousands comma may have cut short: {count}."),
    # Translators: the mark is a point or a comma in a number, as in 1.250.
    Remark.THOUSANDS: later('The mark in amounts such as "{value}" is read as a thousands mark.'),
    Remark.EXPONENT: later("Amounts written like 1.2E+11, which may have lost digits: {count}."),
    Remark.ROUNDED: later("Amounts rounded to two decimals: {count}."),
    Remark.NOT_BALANCES: later("Totals and comments left out: {count}."),
}


def describe(lang: Language, problem: BadFile) -> str:
    when_empty = None if problem.value else _EMPTY_CELLS.get(problem.problem)
    return lang.say(
        when_empty or _PROBLEMS[problem.problem],
        row=problem.row,
        value=f'"{printable(problem.value)}"',
        most_levels=MAX_DEPTH,
        most_megabytes=MAX_BYTES // 2**20,
        most_rows=lang.number(MAX_ROWS),
        most_characters=lang.number(MAX_RECORD),
        newest_format=FORMAT,
    )


def notes(lang: Language, balances: Balances) -> list[str]:
    return [
        lang.say(
            _REMARKS[note.remark],
            count=_count_with_examples(lang, note),
            value=printable(note.value),
            most_chips=lang.chips(MAX_BALANCE),
        )
        for note in balances.notes
    ]


def counted(lang: Language, balances: Balances) -> str:
    # Translators: {names} lists keys or columns of the file, such as "wallet" and "bank".
    return lang.say(
        "The amounts come from {names}. Check that this is right.", names=_listed(lang, balances.counted)
    )


def left_out(lang: Language, balances: Balances) -> str:
    return lang.say(
        "Other numbers in the file are not counted: {names}.", names=_listed(lang, balances.left_out)
    )


def field_name(field: FileField) -> str:
    """A long path loses its start, since its end says the most."""
    return "..." * (len(field.name) > _QUOTED) + printable(field.name[-_QUOTED:])


def printable(text: str, limit: int = _QUOTED) -> str:
    """Someone else's text, cut short and with nothing that a terminal would act on."""
    shown = "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text[:limit])
    return shown + "..." * (len(text) > limit)


def _listed(lang: Language, fields: Sequence[FileField]) -> str:
    quoted = [f'"{field_name(field)}"' for field in fields[:_MOST_NAMES]]
    if len(fields) > _MOST_NAMES:
        # Translators: the end of a list that is cut short: "xp", "level" and others.
        quoted.append(lang.say("others"))
    return lang.listed(quoted) if quoted else ""


def _count_with_examples(lang: Language, note: Note) -> str:
    total, unlisted = lang.number(note.count), note.count - len(note.examples)
    examples = "; ".join(_example(lang, example) for example in note.examples)
    if not examples:
        return total
    if unlisted <= 0:
        # Translators: a number of rows, and which they are: "2 (row 4; row 9)".
        return lang.say("{total} ({examples})", total=total, examples=examples)
    return lang.plural(
        "{total} ({examples}; and {count} more)",
        "{total} ({examples}; and {count} more)",
        unlisted,
        total=total,
        examples=examples,
    )


def _example(lang: Language, example: Example) -> str:
    if example.user:
        return lang.say("row {row}, user {user}", row=example.row, user=example.user)
    return lang.say("row {row}", row=example.row)
