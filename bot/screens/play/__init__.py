"""Hands, tables, proofs and how to play."""
