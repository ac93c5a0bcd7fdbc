"""Dealing rounds, alone and at tables."""
