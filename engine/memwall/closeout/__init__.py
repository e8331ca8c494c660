"""Closeout: the one command at the end of a task. It never pushes, and never rewrites history."""

from memwall.closeout.run import STEPS, Closeout, closeout
from memwall.closeout.survey import HeldNote

__all__ = ["STEPS", "Closeout", "HeldNote", "closeout"]
