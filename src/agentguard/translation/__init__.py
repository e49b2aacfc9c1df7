"""Packs in other languages."""
