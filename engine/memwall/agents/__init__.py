"""The front ends for agents: hooks, the MCP server, connecting a host, and finding a host's own memory."""
