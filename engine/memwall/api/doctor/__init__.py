"""Checking everything that memwall depends on. Each failure names its cure."""
