"""Readers of the files that people bring. They refuse with named problems, never with sentences."""
