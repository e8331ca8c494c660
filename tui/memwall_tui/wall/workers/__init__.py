"""The wall's background workers. They post messages, and know no widget."""
