"""One Report value, and its formats."""
