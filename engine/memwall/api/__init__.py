"""Every operation that a front end offers."""
