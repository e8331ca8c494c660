"""What agents touch: the brief, MCP, hooks, host set-up and import."""
