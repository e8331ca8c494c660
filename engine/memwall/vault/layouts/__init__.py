"""Layouts: how each tool arranges its memory, and which of them hold in a vault."""

from memwall.vault.layouts.sites import Layouts, Loaded, Site

__all__ = ["Layouts", "Loaded", "Site"]
