"""Readers of the files that people bring. They refuse with named problems, never with sentences.

A file of balances passes through three steps, which `balances` puts together. A reader in `sources` gives
accounts with named fields, `choice` picks the fields that make up the balance, and `tally` reads the amounts.
"""
