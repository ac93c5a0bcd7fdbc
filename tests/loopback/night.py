"""Playing a tournament through the imitation of Discord."""

from tests.loopback.waiting import until


async def posted(discord, label):
    """The newest public message that offers this button."""

    def find():
        public = (each for each in reversed(discord.rest.messages.values()) if not each.private)
        return next((each for each in public if label in each.buttons), None)

    return await until(find)


async def next_stage(manager):
    await manager.press(await manager.command("casino tournament"), "Next")


async def play_heats(player, board, watch=lambda interaction: None):
    """Make the smallest bet and stand, until the hands are used up."""
    message, label = board, "Play"
    while label:
        watch(sent := await player.send_press(message, label))
        message = await sent.shown()
        label = next((each for each in ("Decline", "Stand", "Bet") if each in message.buttons), None)
    return message
