"""The part of Python in which rules are written. It has exact decimals, and a third value: unknown.

Nothing here calls `eval` or `getattr`, and every value is one that JSON could hold, or a set or tuple of those.
"""
