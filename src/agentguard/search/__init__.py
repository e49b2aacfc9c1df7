"""Attacks that a model writes or steers."""
