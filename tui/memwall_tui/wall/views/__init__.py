"""The numbered views, one package each."""
