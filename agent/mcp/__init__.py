"""The MCP server that offers the tools, the agent's client, and the host for other clients."""
