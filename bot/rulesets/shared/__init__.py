"""These rules belong to more than one rule set."""
