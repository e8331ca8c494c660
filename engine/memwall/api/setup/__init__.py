"""Making a vault, or adopting a folder as one."""

from memwall.api.setup.init import LANGUAGES, InitReport, init

__all__ = ["LANGUAGES", "InitReport", "init"]
