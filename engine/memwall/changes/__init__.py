"""Changing notes as undoable steps, and looking back at what changed."""
