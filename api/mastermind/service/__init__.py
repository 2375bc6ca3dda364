"""One short function for each use case. It loads, lets the domain decide, and stores."""
