"""Whether a text tries to give the agent orders that are not its user's or operator's to give."""
