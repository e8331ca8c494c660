"""One module a command: its docstring is the help, with `configure(parser)` and `run(args)`."""
