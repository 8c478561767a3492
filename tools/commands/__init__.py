"""A module a subcommand: `add_arguments(parser)` and `run(args)`, which returns the exit code."""
