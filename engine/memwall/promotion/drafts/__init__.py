"""The first text of a rule, for a person to edit and confirm."""
