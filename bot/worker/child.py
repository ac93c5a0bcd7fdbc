"""The worker process: answers pickled calls from standard input until that closes."""

import os
import pickle
import pkgutil
import sys
import traceback
from contextlib import suppress
from typing import BinaryIO


def serve() -> None:
    calls, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # a stray print must not land among the answers
    os.nice(5)
    while True:
        _answer(calls, answers)  # a function of its own, so that nothing of one call is held during the next


def _answer(calls: BinaryIO, answers: BinaryIO) -> None:
    name, arguments = pickle.load(calls)
    try:
        answer = pickle.dumps((pkgutil.resolve_name(name)(*arguments), None))
    except Exception as error:  # noqa: BLE001 - raised again in the parent
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        answer = pickle.dumps((None, error))
    answers.writelines([len(answer).to_bytes(8), answer])
    answers.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError, EOFError):  # the bot has no more work, or has gone
        serve()
