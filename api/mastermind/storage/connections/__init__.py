"""Where the database is, connecting to it, and what its errors mean."""
