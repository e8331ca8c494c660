"""The warm process and its client."""
