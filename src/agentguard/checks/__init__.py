"""From a transcript to evidence."""
