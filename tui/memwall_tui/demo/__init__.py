"""The sample vault behind `memwall demo`."""
