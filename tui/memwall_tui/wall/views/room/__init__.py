"""The plan for a gauge, in a window over any view."""
