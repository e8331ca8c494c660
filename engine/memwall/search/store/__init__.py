"""The passages of a vault in LanceDB, kept level with its catalog."""
