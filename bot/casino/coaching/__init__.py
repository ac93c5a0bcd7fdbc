"""Hints, grades and drills."""
