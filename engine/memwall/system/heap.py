"""Giving freed memory back to the system. glibc keeps it otherwise, and loading a tokenizer frees over 100 MB."""

import ctypes


def trim_heap() -> None:
    """It does nothing where the C library has no such call."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
