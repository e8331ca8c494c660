"""Moving entries out of a collection into its cold file, and back."""
