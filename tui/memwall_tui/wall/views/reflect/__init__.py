"""View 7: where attention went."""
