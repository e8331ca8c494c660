"""The forgetting curve: every note by its idle days and its heat."""
