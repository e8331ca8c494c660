"""The window on what memwall takes each part of a vault for."""
