"""A tournament under the rules of record format 2, from the command to the record."""

import json

from tests.support.server import live_labels, text


async def test_it_keeps_its_rules_through_a_change_and_a_restart(server):
    await server.slash(server.mod, "casino rules", preset="european")
    await server.slash(server.mod, "casino tournament", hands=1)
    for who in (server.ann, server.bob):
        await server.press(who, await server.board(), "Enter")
    await server.slash(server.mod, "casino rules", preset="standard")
    await server.next_stage()
    heat = (await server.press(server.ann, await server.board(), "Play")).response
    server.stack("5 K 6 9 A")
    await server.press(server.ann, heat, "Bet 100")
    assert live_labels(heat.message) == ["Hit", "Stand", "Double"]

    await server.restart()
    await server.press(server.ann, heat, "Double")
    assert "Dealer has blackjack" in text(heat) and "You lose 200" in text(heat)
    proof = (await server.press(server.ann, heat, "Verify")).response
    record = json.loads(await server.file(proof))
    assert "Fair deal" in text(proof)
    assert (record["format"], record["rules"]["hole_card"], "tournament" in record) == (2, "none", True)
