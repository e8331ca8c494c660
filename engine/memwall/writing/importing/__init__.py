"""Copying in another tool's memory. The source is only ever read."""
