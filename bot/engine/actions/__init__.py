"""Each action that every rule set has is one class."""
