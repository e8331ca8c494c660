"""The star map: every note as a star, among those that it is related to."""
