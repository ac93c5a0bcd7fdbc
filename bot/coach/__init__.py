"""What each move is worth. Pure, and shown face-up cards only."""
