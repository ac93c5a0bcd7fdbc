"""Why a file was refused, and what to know about one that was read, as plain text."""

from bot.engine.chips import CHIP, MAX_BALANCE
from bot.engine.record import FORMAT
from bot.files.types import (
    MAX_BYTES,
    MAX_DEPTH,
    MAX_RECORD,
    MAX_ROWS,
    BadFile,
    Balances,
    Example,
    Note,
    Problem,
    Remark,
)

_QUOTED = 40

_PROBLEMS = {
    Problem.NOT_TEXT: "This is not a text file. Use the CSV or JSON file itself.",
    Problem.BAD_JSON: "The JSON is damaged at line {row}, near {value}. Get a fresh copy of the file.",
    Problem.CUT_SHORT: "The JSON is cut short at line {row}. Get a whole copy of the file.",
    Problem.TOO_DEEP: f"The JSON is nested more than {MAX_DEPTH} levels deep. Use the file as first saved.",
    Problem.KEY_TWICE: "The JSON gives the key {value} twice in one object. Keep the right one.",
    Problem.TOO_LARGE: f"The file is larger than {MAX_BYTES // 2**20} MB. Split it, and import each part.",
    Problem.TOO_MANY_ROWS: f"The file has more than {MAX_ROWS:,} rows. Split it, and import each part.",
    Problem.WORKBOOK: "This is a workbook or an archive. Save the sheet as CSV, or unpack the file first.",
    Problem.UNKNOWN_JSON: (
        "This JSON is neither UnbelievaBoat's leaderboard nor Red's bank file. "
        "Use one of those, or a CSV with the columns user and chips."
    ),
    Problem.NO_ROWS: "The file holds no balances. It needs a row with a user id and an amount.",
    Problem.NO_IDS: (
        "Row {row} has no user id: {value}. Names cannot be imported; "
        "add a column of Discord ids, which have 17 to 19 digits."
    ),
    Problem.NO_AMOUNTS: "Row {row} has a user id but no amount. Add a column named chips.",
    Problem.UNCLEAR_IDS: "Row {row} has ids in several columns. Name just one of them user, in a header row.",
    Problem.UNCLEAR_AMOUNTS: (
        "Row {row} has several columns that could be the balance. "
        "Name just one of them chips, in a header row."
    ),
    Problem.BAD_QUOTES: "Row {row} has a quotation mark that is misplaced or never closed. Mend that row.",
    Problem.LONG_ROW: "Row {row} is far too long for a balance. Use a file with one user on each line.",
    Problem.EXTRA_CELLS: (
        "Row {row} has more cells than there are columns: {value}. "
        "Put quotation marks around any amount or name that holds the separator."
    ),
    Problem.MISSING_CELLS: "Row {row} stops short: {value}. Complete it or remove it.",
    Problem.BAD_ID: "Row {row}: {value} is not a user id. Use the Discord id, which has 17 to 19 digits.",
    Problem.BAD_SERVER: "Row {row}: {value} is not a server id. Mend it, or remove the server column.",
    Problem.ROUNDED_ID: (
        "Row {row}: the id {value} looks rounded, as by a spreadsheet, and lost digits cannot be guessed. "
        "Go back to the original file and keep its ids as text. If the id is exact, put a ' before it."
    ),
    Problem.USER_TWICE: "Row {row} lists user {value} a second time. Keep one row for each user.",
    Problem.BAD_AMOUNT: "Row {row}: {value} is not an amount. Write a number such as 1250 or 12.5.",
    Problem.UNCLEAR_MARK: (
        "Row {row}: the mark in {value} could mean thousands or decimals. "
        "Write amounts without thousands marks and with at most two decimals."
    ),
    Problem.MIXED_MARKS: (
        "Row {row}: {value} uses another decimal mark than the rows above. Write all amounts the same way."
    ),
    Problem.OTHER_SERVER: (
        "Every balance in the file belongs to another server, such as {value}. "
        "To move them here, put this server's id in its place."
    ),
    Problem.NO_RECORD: "The file holds no round record. Get one from /blackjack verify.",
    Problem.RECORD_TOO_LARGE: (
        f"From line {{row}}, no record ends within the size limit of {MAX_RECORD:,} characters."
    ),
    Problem.NEWER_FORMAT: (
        f"The record at line {{row}} has format {{value}}, newer than this release's format {FORMAT}. "
        "Upgrade blackjack-bot."
    ),
    Problem.MISSING_FIELD: "The JSON at line {row} is not a round record: it has no {value}.",
    Problem.BAD_FIELD: "The JSON at line {row} is not a round record: its {value} is not valid.",
}

_REMARKS = {
    Remark.MISSING_PAGES: "Pages missing from the file: {count} of {value}. Their users are not imported.",
    Remark.INFINITE: "Skipped, as the balance is Infinity: {count}{examples}.",
    Remark.OVER_LIMIT: f"Skipped, as over the limit of {MAX_BALANCE // CHIP:,} chips: {{count}}{{examples}}.",
    Remark.NEGATIVE: "Negative balances that become 0: {count}{examples}.",
    Remark.NEVER_SET: "Accounts with no balance, which become 0: {count}{examples}.",
    Remark.OTHER_SERVERS: "Rows of other servers left out: {count}{examples}.",
    Remark.GLOBAL_BANK: "This bank is global, so it may list people who are not in this server.",
    Remark.SUSPECT_IDS: "Ids that end in zeros, so check that no spreadsheet cut them: {count}{examples}.",
    Remark.SPILT_THOUSANDS: "Amounts that a thousands comma may have cut short: {count}{examples}.",
    Remark.UNKNOWN_COLUMN: 'The amounts come from the column "{value}". Check that it holds the balances.',
    Remark.THOUSANDS: 'The mark in amounts such as "{value}" is read as a thousands mark.',
    Remark.EXPONENT: "Amounts written like 1.2E+11, which may have lost digits: {count}{examples}.",
    Remark.ROUNDED: "Amounts rounded to two decimals: {count}{examples}.",
    Remark.NOT_BALANCES: "Totals and comments left out: {count}{examples}.",
}


def describe(problem: BadFile) -> str:
    value = f'"{printable(problem.value)}"' if problem.value else "an empty value"
    return _PROBLEMS[problem.problem].format(row=problem.row, value=value)


def notes(balances: Balances) -> list[str]:
    return [_note(note) for note in balances.notes]


def printable(text: str, limit: int = _QUOTED) -> str:
    """Someone else's text, cut short and with nothing that a terminal would act on."""
    shown = "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text[:limit])
    return shown + "..." * (len(text) > limit)


def _note(note: Note) -> str:
    listed = [_example(example) for example in note.examples]
    if listed and note.count > len(listed):
        listed.append(f"and {note.count - len(listed):,} more")
    examples = f" ({'; '.join(listed)})" if listed else ""
    wording = _REMARKS[note.remark]
    return wording.format(count=f"{note.count:,}", examples=examples, value=printable(note.value))


def _example(example: Example) -> str:
    return f"row {example.row}" + (f", user {example.user}" if example.user else "")
