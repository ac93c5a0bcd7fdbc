"""The kinds of value that settings take. A kind's description finishes the sentence "It must be …"."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, assert_never
from urllib.parse import quote

from pydantic import AfterValidator, BeforeValidator, Field

from bot.engine.chips import CHIP
from bot.model.bucket import SCHEME
from bot.model.languages import LANGUAGES, spoken
from bot.model.refusals import BadSymbol, SymbolIsNumber
from bot.model.request import DAY
from bot.model.settings import Amount, Count, Input
from bot.model.symbols import LONGEST_SIGN, read_symbol

_LONGEST_ADDRESS = 512
_BUCKET_URL = "an address such as s3://bucket/folder"
TOKEN_ALONE = "the token alone, as copied from the Bot page of the Developer Portal"


def read_token(text: str) -> str:
    token = text.strip().strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[\w.\-]*", token, re.ASCII):
        raise ValueError(TOKEN_ALONE)
    return token


def _digits(text: str) -> str:
    """By itself, pydantic would read a German's 1.000 as 1."""
    if not re.fullmatch(r"\d+|\d{1,3}([,_]\d{3})+", text, re.ASCII):
        raise ValueError
    return text.replace(",", "")


def _path(text: str) -> Path:
    """Anything that only looks like a path would become a local folder of that name, and hold the chips."""
    unset = [name for name in re.findall(r"\$\{?(\w*)", text) if not os.environ.get(name)]
    expanded = os.path.expanduser(os.path.expandvars(text))  # noqa: PTH111 - Path's raises on an unknown user
    if unset or not text or not text.isprintable() or re.match(r"~|[^/]*:|.*\$\{", expanded):
        raise ValueError
    return Path(expanded)


def _link(text: str) -> str:
    """Escaped, so that nothing in it can end a Markdown link."""
    address = quote(text, safe=":/?#@!$&+,;=%", errors="replace")
    is_link = re.fullmatch(r"https?://[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?", text, re.ASCII)
    if text and not (is_link and len(address) <= _LONGEST_ADDRESS):
        raise ValueError
    return address


def read_bucket_url(text: str) -> str:
    if not (found := re.fullmatch(r"s3://([\w.-]+(?:/(?!\.\.?(?:/|$))[\w .@=+-]+)*)/?", text, re.IGNORECASE)):
        raise ValueError(_BUCKET_URL)
    return SCHEME + found[1]


def _symbol(text: str) -> str:
    try:
        return text and read_symbol(text)
    except (BadSymbol, SymbolIsNumber):
        raise ValueError from None


def _language(text: str) -> str | None:
    return text and spoken(text.lower().replace("_", "-"))


def whole_number(least: int, most: int) -> Any:
    described = f"a whole number from {least:,} to {most:,}"
    return Annotated[int, Field(ge=least, le=most, description=described), BeforeValidator(_digits)]


def one_of(*choices: object) -> Any:
    by_name = {str(choice): choice for choice in choices}
    return Annotated[
        Literal[choices],
        Field(description=f"one of {', '.join(by_name)}"),
        BeforeValidator(lambda text: by_name.get(text.lower())),
    ]


Switch = Annotated[bool, Field(description="true or false")]
Token = Annotated[str, Field(description=TOKEN_ALONE), AfterValidator(read_token)]
Seconds = Annotated[float, Field(gt=0, le=DAY, description=f"a number of seconds above 0, up to {DAY}")]
LocalPath = Annotated[
    Path,
    Field(description="a path on this machine, and any $VARIABLE in it must be set in the environment"),
    BeforeValidator(_path),
]
Link = Annotated[
    str,
    Field(description=f"a web address that starts with https://, of up to {_LONGEST_ADDRESS} characters"),
    AfterValidator(_link),
]
BucketUrl = Annotated[
    str, Field(description=_BUCKET_URL), AfterValidator(lambda text: text and read_bucket_url(text))
]
Shared = Annotated[str, Field(description="text")]
"""A variable that other programs read too, so that nothing in it may stop a bot that does not use it."""
_Symbol = Annotated[
    str,
    Field(description=f"one emoji, or up to {LONGEST_SIGN} letters and currency signs"),
    AfterValidator(_symbol),
]
_Language = Annotated[
    str, Field(description=f"empty, or one of {', '.join(LANGUAGES)}"), BeforeValidator(_language)
]


def of_server_setting(takes: Amount | Count | Input) -> Any:
    """None for a setting that belongs to one server, so that the host gives it no default."""
    match takes:
        case Amount(least, most):
            return Annotated[whole_number(least, most), AfterValidator(lambda chips: chips * CHIP)]
        case Count(least, most):
            return whole_number(least, most)
        case Input.SWITCH:
            return Switch
        case Input.SYMBOL:
            return _Symbol
        case Input.LANGUAGE:
            return _Language
        case Input.ROLE | Input.CHANNEL:
            return None
        case _:
            assert_never(takes)
