"""A bet form that is sent in after the hand above it has been followed by another."""

from tests.loopback import wire
from tests.process.steps import low_seed, offering, play_a_round, stand


async def test_its_hand_gets_a_message_of_its_own_and_later_edits_go_there(casino, discord, ann):
    casino.environment["BLACKJACK_IDLE_SECONDS"] = "3"
    await casino.start()
    for delay in (0, 2.5):  # the second is only acknowledged at first, so its hand comes as a follow-up
        result = await play_a_round(ann)
        form = await ann.open_form(result, "Bet…")
        await stand(ann, await ann.press(result, "Again"))
        above, seed = discord.now(result), await low_seed(casino, ann)

        discord.deliver_late(delay)
        sent = await ann.fill_in(form, result, amount="20", seed=seed)
        hand = await sent.shown()

        assert (sent.callback is wire.Callback.ACKNOWLEDGE) == bool(delay)
        await offering(discord, hand, "Again")  # it has timed out
        assert hand.id != above.id and discord.now(above) == above
