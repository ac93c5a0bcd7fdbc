"""Slash commands and buttons. Each parses, calls one use case and shows a screen."""
