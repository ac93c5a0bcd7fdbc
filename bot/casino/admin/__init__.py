"""What moderators and the host do."""
