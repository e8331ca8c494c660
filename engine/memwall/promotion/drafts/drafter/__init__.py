"""The drafter: a language model of the user's own, which sums cases up in a rule."""
