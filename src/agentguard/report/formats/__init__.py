"""One file for each text format."""
