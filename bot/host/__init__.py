"""The files on the host that stand around the database."""
