"""A conversation as events, whatever its source: what was said, called and returned, and what was lost."""
