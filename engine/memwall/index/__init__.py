"""What is derived from the notes: the catalog, passages, vectors and ranking."""
