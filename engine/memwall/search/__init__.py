"""Finding notes: the passage index in LanceDB, ranking, and the resident process that keeps both warm."""
