"""Making a vault, or adopting a folder as one."""
