"""The decay model and the ledger of uses."""
