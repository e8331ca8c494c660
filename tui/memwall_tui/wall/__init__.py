"""The live full-screen wall."""
