"""What the guard remembers between calls, restarts and workers."""
