"""The commands: arguments in, words out. Each module has `add_arguments` and `run`."""
