"""Turning cases into rules, and rules into skills."""
