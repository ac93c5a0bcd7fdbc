"""The plumbing between Discord and the cogs."""
