"""Writing a reply: a success, a problem, a long history or a stream."""
