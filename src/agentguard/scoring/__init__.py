"""Tallies over verdicts."""
