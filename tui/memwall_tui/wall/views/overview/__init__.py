"""View 1: the whole memory at a glance."""
