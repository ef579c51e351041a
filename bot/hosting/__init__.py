"""What the `firstswing` command does."""
