"""From a transcript to votes, and from evidence and votes to a verdict."""
