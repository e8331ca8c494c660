"""Markdown, sentences, words and dates. Nothing here reads or writes a file."""
