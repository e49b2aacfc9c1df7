"""The validated contents of agentguard.yaml."""
