"""Runs the phases."""
