"""Comparing new text with what the vault already says."""
