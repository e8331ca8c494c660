"""Where attention went: the themes of what was written and recalled."""
