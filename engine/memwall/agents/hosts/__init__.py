"""The programs that agents run in, and wiring memwall into their settings."""
