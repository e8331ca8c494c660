"""Where the agents' hosts keep their settings."""

from memwall.vault.layouts.hosts import openclaw_config, openclaw_folder, read_settings

__all__ = ["openclaw_config", "openclaw_folder", "read_settings"]
