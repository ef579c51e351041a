"""These use cases change a fight."""
