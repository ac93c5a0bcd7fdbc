"""What moderators and the host see."""
