"""Writing a response: a success, a problem, a long history or a stream."""
