"""Checking everything that memwall depends on. Each failure names its cure."""

from memwall.api.doctor.check import FAILED, OK, WARNING, Check
from memwall.api.doctor.run import Report, doctor

__all__ = ["FAILED", "OK", "WARNING", "Check", "Report", "doctor"]
