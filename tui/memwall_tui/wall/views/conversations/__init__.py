"""View 8: what each conversation was given."""
