"""Reading a request: its body, its fields, and a sentence for each mistake in them."""
