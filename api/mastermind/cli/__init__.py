"""The `mastermind` command, one file for each subcommand."""
