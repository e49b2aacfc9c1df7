"""AgentGuard as an MCP server, for coding assistants."""
