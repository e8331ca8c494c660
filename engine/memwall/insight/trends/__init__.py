"""Each gauge over time: how full it has been, and where it is heading."""
