"""The wall's background workers."""
