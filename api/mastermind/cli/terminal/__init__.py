"""What `play`, `solve` and `report` share: reading lines, printing them, and asking for rules."""
