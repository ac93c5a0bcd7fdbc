from tests.support.server import said


async def test_a_tournaments_private_notices_give_the_time_since_a_countdown_would_run_past_zero(server):
    notices = [await server.slash(server.mod, "casino tournament")]
    for each in (server.ann, server.bob):
        notices.append(await server.press(each, await server.board(), "Enter"))
    await server.next_stage()
    notices.append(await server.press(server.ann, await server.board(), "Play"))
    assert [(":t>" in said(each), ":R>" in said(each)) for each in notices] == [(True, False)] * 4
