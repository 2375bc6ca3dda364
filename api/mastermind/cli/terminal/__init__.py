"""What the terminal's commands share: reading lines, printing them, and asking for rules."""
