"""Taking a question in, and getting its reply to the store and to her screen."""
