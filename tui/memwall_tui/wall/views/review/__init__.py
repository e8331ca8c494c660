"""View 5: the findings of the audit, one at a time."""
