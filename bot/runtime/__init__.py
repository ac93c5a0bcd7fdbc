"""What keeps use cases running in the bot: their queue, the coach's cache and scheduled work."""
