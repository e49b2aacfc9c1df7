"""Standing between an agent and its model, to see and change what the model reads."""
