"""The worker process: answers pickled calls from standard input until that closes."""

import os
import pickle
import pkgutil
import resource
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
    name, arguments, memory_limit = pickle.load(calls)
    try:
        answer = pickle.dumps((_run(name, arguments, memory_limit), None))
    except Exception as error:  # noqa: BLE001 - raised again in the parent
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        answer = pickle.dumps((None, error))
    answers.writelines([len(answer).to_bytes(8), answer])
    answers.flush()


def _run(name: str, arguments: tuple[object, ...], memory_limit: int | None) -> object:
    usual, highest = resource.getrlimit(resource.RLIMIT_DATA)
    try:
        if memory_limit:
            with suppress(ValueError):  # the host's own limit is lower, or this is macOS, which takes none
                resource.setrlimit(resource.RLIMIT_DATA, (memory_limit, highest))
        return pkgutil.resolve_name(name)(*arguments)
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (usual, highest))  # sending a MemoryError takes memory too


if __name__ == "__main__":
    with suppress(BrokenPipeError, EOFError, pickle.UnpicklingError):  # the bot has gone
        serve()
