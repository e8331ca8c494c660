"""Keeping memory healthy: reconcile, closeout, audit, promotion, reflection and undo."""
