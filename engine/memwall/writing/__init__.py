"""Saving and editing notes, after comparing them with what the vault says."""
