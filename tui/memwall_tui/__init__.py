"""memwall's front ends: the commands and the wall."""
