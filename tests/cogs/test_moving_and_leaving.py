import json
import re

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.casino.admin import forgetting
from bot.store import servers
from bot.worker.parent import Worker, WorkerDied
from tests.support.server import live_labels, menu, said, text

POLICY = "https://example.com/privacy"


async def removed(server):
    return list(await server.database.read(servers.removed_and_idle))


async def test_a_removal_is_noted_and_an_outage_is_not(server):
    await server.slash(server.ann, "chips daily")
    server.skip(60)
    guild, backend = server.env.bot.get_guild(server.guild.id), server.env.backend
    joining = guild_create_payload(backend, backend.get_guild(guild.id))
    backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
    await server.env.settle()
    await server.env.bot.get_cog("ServerRemovals").on_ready()
    assert (guild.unavailable, await removed(server)) == (True, [])

    backend.remove_guild(guild.id)
    await server.env.settle()
    assert await removed(server) == [guild.id]

    backend.emit("GUILD_CREATE", joining)
    await server.env.settle()
    assert await removed(server) == []


async def test_a_start_catches_up(server):
    def while_off(db):
        servers.mark_removed(db, server.guild.id, server.clock())
        db.execute("INSERT INTO wallets (server, user) VALUES (77, 1)")

    await server.database.write(while_off)
    await server.restart()
    assert await removed(server) == [77]


@pytest.mark.parametrize("command", ["blackjack help", "chips data"])
async def test_the_policy_is_linked_once_the_host_has_given_its_address(server, command):
    assert "Privacy policy" not in said(await server.slash(server.ann, command))
    vars(server.house)["privacy_url"] = POLICY
    assert f"[Privacy policy]({POLICY})" in said(await server.slash(server.ann, command))


async def test_a_moderator_moves_in_from_a_tutorial_bot(server):
    bank = f'{{"{server.ann.id}": {{"Wallet": 20, "Bank": 300, "xp": 9}}}}'
    preview = (
        await server.slash(server.mod, "casino import", file=("mainbank.json", bank.encode()))
    ).response
    assert 'come from "Wallet" and "Bank"' in text(preview) and 'not counted: "xp"' in text(preview)
    await server.press(server.mod, preview, "Import")
    assert "320 chips" in said(await server.slash(server.ann, "chips balance"))


async def uploaded(server, **fields):
    file = ("bank.json", json.dumps({server.ann.id: fields}).encode())
    return (await server.slash(server.mod, "casino import", file=file, reason="Moving in")).response


async def test_a_moderator_picks_the_fields_that_have_no_well_known_name(server):
    asked = await uploaded(server, carteira=20, banco=300, placar={"partidas": 9})
    assert "**carteira** · 20\n- **banco** · 300\n- **placar.partidas** · 9" in text(asked)
    assert live_labels(asked.message) == []

    await server.pick(server.mod, asked, "carteira", "banco")
    assert [option.label for option in menu(asked.message).options if option.default] == ["carteira", "banco"]
    await server.press(server.mod, asked, "Import")

    assert "320 chips" in said(await server.slash(server.ann, "chips balance"))
    assert "Moving in" in said(await server.slash(server.mod, "casino ledger", kind="import"))


async def test_a_preview_can_be_changed_to_other_fields_and_back_from_a_bad_one(server):
    preview = await uploaded(server, coins=20, gems=300, points="5k")
    await server.pick(server.mod, preview, "points")
    assert "is not an amount" in text(preview) and live_labels(preview.message) == []
    await server.pick(server.mod, preview, "gems")
    await server.press(server.mod, preview, "Import")
    assert "300 chips" in said(await server.slash(server.ann, "chips balance"))


async def test_a_menu_does_not_outlast_a_restart(server):
    asked = await uploaded(server, gems=3)
    await server.restart()
    assert "has lapsed" in said(await server.pick(server.mod, asked, "gems"))


async def test_any_names_fit_the_menu_and_stay_text(server):
    odd = {"@everyone **x**": 1, "\t": 2, "a\ud800": 3} | {
        f"{'🪙*' * 45}{at}": f"{at}{'_000' * 9}" for at in range(1, 40)
    }
    asked = await uploaded(server, **odd)
    labels = [option.label for option in menu(asked.message).options]
    assert len(labels) == 25 and all(0 < len(label.strip().encode("utf-16-le")) <= 200 for label in labels)
    assert "**x**" not in text(asked) and "Not every field fits" in text(asked)
    await server.pick(server.mod, asked, labels[1], labels[2])
    assert "to 5 chips" in text(asked)


@pytest.mark.parametrize("fault", [MemoryError, WorkerDied])
async def test_a_file_that_is_too_much_for_the_worker_is_refused(server, monkeypatch, fault):
    async def fail(*_):
        raise fault

    monkeypatch.setattr(Worker, "call_alone", fail)
    assert "too much memory or time" in text(await uploaded(server, coins=1))


async def test_a_database_gets_a_pointer_to_the_host(server):
    result = await server.slash(server.mod, "casino import", file=("old", b"SQLite format 3\0" + bytes(99)))
    assert "only the bot's host can import" in said(result)


async def forget(server, member):
    runner = server.env.bot.runner
    with server.env.time_context():
        await runner.run(forgetting.forget, *await runner.read(forgetting.find, None, member.id))
    await server.wait(1)


async def test_a_table_and_the_log_go_on_without_a_forgotten_person(server):
    log = server.guild.create_text_channel("log")
    await server.slash(server.mod, "casino settings", log_channel=log)
    server.env.inject_error("POST", f"/channels/{log.id}/messages", status=403, times=None)
    await server.slash(server.mod, "casino grant", member=server.ann, amount="77", reason="Her birthday")
    server.stack("T T 9 T T 8")
    table = (await server.slash(server.ann, "blackjack table", amount="10")).response
    await server.press(server.bob, table, "Join")
    await server.press(server.ann, table, "Deal")

    await forget(server, server.ann)
    server.env.backend.faults.clear()
    await server.wait(300)

    post = text(max(log.history(), key=lambda message: message.id))
    assert "77 chips" in post and "**Bob** **+10**" in text(table)
    assert not re.search(f"Ann|{server.ann.id}|birthday|None", post + text(table))


async def test_a_tournaments_board_goes_on_without_a_forgotten_finalist(server):
    await server.slash(server.mod, "casino tournament", hands=1)
    for who in (server.ann, server.bob):
        await server.press(who, await server.board(), "Enter")
    await server.next_stage()
    for who in (server.ann, server.bob):
        heat = (await server.press(who, await server.board(), "Play")).response
        server.stack("A 9 K 7")
        await server.press(who, heat, "Bet 100")
    await server.next_stage()

    await forget(server, server.ann)

    during = text(await server.board())
    await server.next_stage()
    after = text(await server.board())
    assert "Bob" in after and not re.search("Ann|None", during + after)
