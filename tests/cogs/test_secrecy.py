"""Nothing that the bot sends or logs may depend on an unseen card or an unused secret."""

import logging
import re

import pytest

from bot.store.encoding import round_name
from tests.support.club import stacked_house
from tests.support.server import simulated, text

COMMANDS = ["blackjack history", "blackjack verify", "blackjack rules", "chips balance", "chips top"]


async def all_that_is_said(path, values, command, unseen, caplog):
    """Open a round whose hole card and next cards are `unseen`, and ask about it in every way there is."""
    caplog.clear()
    async with simulated(stacked_house(values={values.variant: values}), path) as server:
        ann, mod = server.ann, server.mod
        server.stack(f"8S AH 8D {unseen}")
        posted = (await server.slash(ann, command, amount="10")).response
        for label in ["Deal"] * ("table" in command) + ["Hint", "Decline", "Hint"]:
            await server.press(ann, posted, label)
        await server.press(server.bob, posted, "Hit")
        ((round_id, *secrets),) = await server.database.read(
            lambda db: db.execute(
                "SELECT rounds.id, rounds.secret, wallets.secret FROM rounds, wallets"
            ).fetchall()
        )
        for each in COMMANDS:
            await server.slash(ann, each)
        await server.slash(ann, "blackjack bet", amount="1")
        await server.slash(ann, "blackjack stats")
        await server.slash(mod, "blackjack verify", round=round_name(round_id))
        await server.slash(mod, "casino ledger", member=ann)
        download = await server.press(ann, (await server.slash(ann, "chips data")).response, "Download")
        files = [
            await server.file(each.response) for each in (download, await server.slash(mod, "casino export"))
        ]
        assert " 16\n" in text(posted).replace("*", "")
        return f"{server.everything_sent()} {files} {caplog.messages}", secrets


@pytest.mark.parametrize("command", ["blackjack bet", "blackjack table"])
async def test_unseen_cards_and_secrets_leave_no_mark(tmp_path, values, command, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    one, secrets = await all_that_is_said(tmp_path / "1.db", values, command, "7C 2C 3C", caplog)
    other, _ = await all_that_is_said(tmp_path / "2.db", values, command, "4H KH QH", caplog)
    assert re.sub(r"\d{17,}", "id", one) == re.sub(r"\d{17,}", "id", other)
    for secret in secrets:
        assert secret.hex()[:12] not in one
        assert repr(secret)[2:20] not in one
