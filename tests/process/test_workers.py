"""The processes that do the heavy work."""

from tests.loopback import stored
from tests.loopback.waiting import until
from tests.process.steps import low_hand, play_a_round


def mapped(process):
    return " ".join(each.path for each in process.memory_maps())


async def test_a_killed_coach_is_logged_and_tried_again(casino, ann):
    await casino.spawn()
    (coach,) = await until(casino.workers)
    coach.kill()
    await casino.logs("trying again")
    await casino.logs("is running")

    hint = await ann.press(await low_hand(casino, ann), "Hint")

    assert "The worker died in bot.coach.solver" in casino.log
    assert hint.private and "Hit" in hint.text


async def test_numpy_is_mapped_by_a_worker_and_never_by_the_bot(bot, ann):
    hand = await low_hand(bot, ann)
    await ann.press(hand, "Hint")
    await play_a_round(ann)
    await until(lambda: stored.query(bot.database, "SELECT * FROM curves") and not bot.workers())

    stats = await ann.send_command("blackjack stats")
    (painter,) = await until(bot.workers)
    await until(lambda: "/numpy/" in mapped(painter))

    assert "image" in (await stats.shown()).payload["embeds"][0]
    await until(lambda: not bot.workers())
    assert not any(name in mapped(bot.system) for name in ("/numpy/", "/matplotlib/"))
