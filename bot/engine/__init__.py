"""The rules of blackjack. Pure: no clock, entropy, I/O or sentences."""
