"""View 6: groups of cases, and the rules that they could become."""
