"""Where the agents' hosts keep their settings."""

from memwall.vault.layouts.hosts import openclaw_config, openclaw_folder
from memwall.vault.tool_settings import parse_settings, read_settings

__all__ = ["openclaw_config", "openclaw_folder", "parse_settings", "read_settings"]
