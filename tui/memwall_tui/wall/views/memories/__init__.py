"""View 2: every note, with search and a reading pane."""
