"""Intervals, agreement and tests: pure functions of numbers."""
