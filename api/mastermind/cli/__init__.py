"""The `mastermind` command, with a module or a folder for each subcommand."""
