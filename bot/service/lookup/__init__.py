"""These use cases answer a question and change nothing."""
