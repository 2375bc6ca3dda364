"""Games on disk. All SQL is here."""
